package io.mapjoin.hadoop;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import java.io.EOFException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Recognizes the failures that end when a cluster is available again. Hadoop reports many of them only as text, because
 * a server's exception arrives as a {@code RemoteException} that contains its class name.
 */
public final class OutageClassifier {
    private static final Pattern NAME_NODE_STARTING_PATTERN = Pattern.compile(
            "SafeModeException|RetriableException|Name node is in safe mode|NameNode still not started");

    private static final Pattern OUTAGE_PATTERN = Pattern.compile(String.join(
            "|",
            NAME_NODE_STARTING_PATTERN.pattern(),
            "StandbyException|Connection reset|Broken pipe",
            // A restarted NameNode knows no DataNodes and no block locations until the DataNodes have reported.
            "BlockMissingException|Could not obtain the last block locations|Cannot obtain block length",
            "All datanodes|could only be written to|Could not get block locations",
            "NotReplicatedYetException|does not have enough number of replicas"));

    /** Matches the message with which Hadoop's RPC client reports a refused or closed connection. */
    private static final Pattern RPC_FAILURE_PATTERN =
            Pattern.compile("failed on connection exception|End of File Exception between");

    private OutageClassifier() {}

    /**
     * Returns true if the {@code diagnostics} of a failed application show that HDFS was unavailable to its containers.
     */
    public static boolean describesOutage(String diagnostics) {
        return NAME_NODE_STARTING_PATTERN.matcher(diagnostics).find()
                || RPC_FAILURE_PATTERN.matcher(diagnostics).find();
    }

    /** Returns true if {@code failure} is a lost connection, or comes from an HDFS that is not ready. */
    public static boolean isOutage(Throwable failure) {
        return streamCauses(failure)
                .anyMatch(cause -> cause instanceof SocketException
                        || cause instanceof SocketTimeoutException
                        || cause instanceof UnknownHostException
                        || isClosedConnection(cause)
                        || OUTAGE_PATTERN.matcher(cause.toString()).find());
    }

    /** Returns true if {@code failure} comes from a NameNode that responds, but is starting or in safe mode. */
    public static boolean isNameNodeStarting(Throwable failure) {
        return streamCauses(failure)
                .anyMatch(cause ->
                        NAME_NODE_STARTING_PATTERN.matcher(cause.toString()).find());
    }

    /**
     * Describes the cause of {@code failure}. The general description would call a closed connection a truncated file.
     */
    public static Message describeCause(Throwable failure) {
        return streamCauses(failure).anyMatch(OutageClassifier::isClosedConnection)
                ? Message.of("yarn.reason.closed")
                : ExceptionMessages.describeCause(failure);
    }

    /** Omits each {@link MapJoinException}, whose message may quote a failed task's diagnostics or the user's data. */
    private static Stream<Throwable> streamCauses(Throwable failure) {
        return ExceptionUtils.stream(failure).filter(cause -> !(cause instanceof MapJoinException));
    }

    /** Distinguishes the end of a connection to a Hadoop server from the end of a truncated file. */
    private static boolean isClosedConnection(Throwable failure) {
        return failure instanceof EOFException
                && Arrays.stream(failure.getStackTrace())
                        .map(StackTraceElement::getClassName)
                        .anyMatch(name -> name.startsWith("org.apache.hadoop.ipc.")
                                || name.startsWith("org.apache.hadoop.hdfs."));
    }
}
