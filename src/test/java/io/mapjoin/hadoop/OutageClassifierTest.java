package io.mapjoin.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.error.MapJoinException;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.ipc.RemoteException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutageClassifierTest {
    @ParameterizedTest
    @CsvSource({
        "hdfs.server.namenode.SafeModeException, Zero blocklocations for /a, true, true",
        "ipc.RetriableException, NameNode still not started, true, true",
        "ipc.StandbyException, Operation category READ is not supported in state standby, true, false",
        "hdfs.server.namenode.NotReplicatedYetException, Not replicated yet: /a, true, false",
        "security.AccessControlException, Permission denied, false, false",
        "hdfs.protocol.DSQuotaExceededException, The DiskSpace quota of /a is exceeded, false, false"
    })
    void classifiesServerException(String className, String message, boolean isOutage, boolean isStarting) {
        Throwable failure = MapJoinException.failed(
                new RemoteException("org.apache.hadoop." + className, message), "yarn.notSubmitted", "");

        assertThat(OutageClassifier.isOutage(failure)).isEqualTo(isOutage);
        assertThat(OutageClassifier.isNameNodeStarting(failure)).isEqualTo(isStarting);
    }

    @Test
    void refusedConnectionAndMissingBlockAreOutages() {
        assertThat(OutageClassifier.isOutage(new IOException(new ConnectException())))
                .isTrue();
        assertThat(OutageClassifier.isNameNodeStarting(new ConnectException())).isFalse();
        assertThat(OutageClassifier.isOutage(new BlockMissingException("/a", "Could not obtain block", 0)))
                .isTrue();
    }

    @Test
    void endOfFileIsAnOutageOnlyOnAConnection() {
        EOFException closedConnection = new EOFException();
        closedConnection.setStackTrace(
                new StackTraceElement[] {new StackTraceElement("org.apache.hadoop.ipc.Client", "call", null, 0)});

        assertThat(OutageClassifier.isOutage(closedConnection)).isTrue();
        assertThat(OutageClassifier.describeCause(closedConnection)).hasToString("the server closed the connection");
        assertThat(OutageClassifier.isOutage(new EOFException())).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "'Call From a to b:8020 failed on connection exception: java.net.ConnectException', true",
        "'Cannot create directory /out. Name node is in safe mode.', true",
        "'Error: Java heap space', false"
    })
    void recognizesOutageInApplicationDiagnostics(String diagnostics, boolean isOutage) {
        assertThat(OutageClassifier.describesOutage(diagnostics)).isEqualTo(isOutage);
    }

    @Test
    void diagnosticsOfFailedJobAreNotAnOutage() {
        assertThat(OutageClassifier.isOutage(
                        MapJoinException.failed(null, "yarn.killed", "application_1_1", "Connection reset")))
                .isFalse();
    }
}
