package io.mapjoin.hadoop;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.api.HSClientProtocol;
import org.apache.hadoop.mapreduce.v2.api.MRClientProtocol;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetCountersRequest;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetJobReportRequest;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetTaskAttemptCompletionEventsRequest;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetTaskAttemptReportRequest;
import org.apache.hadoop.mapreduce.v2.api.records.JobId;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptCompletionEvent;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptCompletionEventStatus;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptReport;
import org.apache.hadoop.mapreduce.v2.util.MRBuilderUtils;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.apache.hadoop.yarn.util.ConverterUtils;
import org.apache.hadoop.yarn.util.Records;

/**
 * Fetches the counters and failed attempts of one job from its ApplicationMaster or a history server. A firewall may
 * block both, so the results are optional. Hadoop's {@link Job} would retry for almost an hour and then return a
 * synthetic status.
 */
public final class MapReduceRpcClient implements AutoCloseable {
    private static final int MAX_EVENTS_PER_CALL = 10_000;

    private final MRClientProtocol rpcProxy;
    private final JobId jobId;
    private int nextEventIndex;

    private MapReduceRpcClient(
            ClusterClient client,
            UserGroupInformation user,
            Class<?> protocol,
            InetSocketAddress address,
            ApplicationId applicationId)
            throws IOException, InterruptedException {
        Configuration configuration = client.hadoopConfig;
        rpcProxy = user.doAs((PrivilegedExceptionAction<MRClientProtocol>)
                () -> (MRClientProtocol) YarnRPC.create(configuration).getProxy(protocol, address, configuration));
        jobId = MRBuilderUtils.newJobId(applicationId, applicationId.getId());
    }

    public static MapReduceRpcClient connectToAppMaster(ClusterClient client, ApplicationReport report)
            throws IOException, InterruptedException {
        InetSocketAddress address = NetUtils.createSocketAddrForHost(report.getHost(), report.getRpcPort());
        UserGroupInformation user =
                UserGroupInformation.createRemoteUser(client.getUser().getUserName());
        if (report.getClientToAMToken() != null) {
            user.addToken(ConverterUtils.convertFromYarn(report.getClientToAMToken(), address));
        }
        return new MapReduceRpcClient(client, user, MRClientProtocol.class, address, report.getApplicationId());
    }

    public static MapReduceRpcClient connectToHistoryServer(
            ClusterClient client, String address, ApplicationId applicationId)
            throws IOException, InterruptedException {
        return new MapReduceRpcClient(
                client, client.getUser(), HSClientProtocol.class, NetUtils.createSocketAddr(address), applicationId);
    }

    /** Tests the connection to {@code address} by requesting the report of a nonexistent job. */
    static boolean pingHistoryServer(ClusterClient client, String address) throws IOException, InterruptedException {
        try (MapReduceRpcClient historyClient =
                connectToHistoryServer(client, address, ApplicationId.newInstance(0, 0))) {
            GetJobReportRequest request = Records.newRecord(GetJobReportRequest.class);
            request.setJobId(historyClient.jobId);
            return historyClient.rpcProxy.getJobReport(request) != null;
        }
    }

    public Counters fetchCounters() throws IOException {
        GetCountersRequest request = Records.newRecord(GetCountersRequest.class);
        request.setJobId(jobId);
        return TypeConverter.fromYarn(rpcProxy.getCounters(request).getCounters());
    }

    /** Returns the first task attempt that has failed since the previous call. */
    public Optional<TaskAttemptReport> fetchNextFailedAttempt() throws IOException {
        GetTaskAttemptCompletionEventsRequest request = Records.newRecord(GetTaskAttemptCompletionEventsRequest.class);
        request.setJobId(jobId);
        request.setFromEventId(nextEventIndex);
        request.setMaxEvents(MAX_EVENTS_PER_CALL);
        List<TaskAttemptCompletionEvent> events =
                rpcProxy.getTaskAttemptCompletionEvents(request).getCompletionEventList();
        nextEventIndex += events.size();
        for (TaskAttemptCompletionEvent event : events) {
            if (event.getStatus() == TaskAttemptCompletionEventStatus.FAILED
                    || event.getStatus() == TaskAttemptCompletionEventStatus.TIPFAILED) {
                GetTaskAttemptReportRequest attemptRequest = Records.newRecord(GetTaskAttemptReportRequest.class);
                attemptRequest.setTaskAttemptId(event.getAttemptId());
                return Optional.of(rpcProxy.getTaskAttemptReport(attemptRequest).getTaskAttemptReport());
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        RPC.stopProxy(rpcProxy);
    }
}
