package io.mapjoin.hadoop;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import java.io.EOFException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import javax.security.sasl.SaslException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.ipc.RpcException;

/** The Hadoop services that the client connects to, with their connection error messages. */
enum HadoopService {
    NAME_NODE("NameNode", "yarn.remedy.nameNode"),
    DATA_NODE("DataNode", "yarn.remedy.dataNode"),
    RESOURCE_MANAGER("ResourceManager", "yarn.remedy.resourceManager"),
    HISTORY_SERVER("JobHistoryServer", "yarn.remedy.historyServer");

    private final String displayName;
    private final String remedyKey;

    HadoopService(String displayName, String remedyKey) {
        this.displayName = displayName;
        this.remedyKey = remedyKey;
    }

    MapJoinException createConnectionError(List<String> addresses, Throwable failure) {
        String addressList = String.join(", ", addresses);
        String stackTrace = ExceptionUtils.getStackTrace(failure);
        if (stackTrace.contains("SIMPLE authentication is not enabled")) {
            return MapJoinException.failed(failure, "yarn.kerberosRequired", displayName, addressList);
        }
        if (hasCause(failure, SaslException.class)
                || stackTrace.contains("Kerberos")
                || stackTrace.contains("fall back to SIMPLE")) {
            return MapJoinException.failed(
                    failure, "yarn.loginFailed", displayName, addressList, ExceptionMessages.describeCause(failure));
        }
        return MapJoinException.failed(
                failure, "yarn.unreachable", displayName, addressList, describeCause(failure), Message.of(remedyKey));
    }

    private static Message describeCause(Throwable failure) {
        if (hasCause(failure, UnknownHostException.class)) {
            return Message.of("yarn.reason.unknownHost");
        }
        if (hasCause(failure, ConnectException.class)) {
            return Message.of("yarn.reason.refused");
        }
        if (hasCause(failure, SocketTimeoutException.class)) {
            return Message.of("yarn.reason.timeout");
        }
        return hasCause(failure, RpcException.class) || hasCause(failure, EOFException.class)
                ? Message.of("yarn.reason.otherProtocol")
                : ExceptionMessages.describeCause(failure);
    }

    private static boolean hasCause(Throwable failure, Class<? extends Throwable> type) {
        return ExceptionUtils.indexOfType(failure, type) >= 0;
    }
}
