package io.mapjoin.backend.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.util.Records;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapTaskCountEstimatorTest {
    /** Uses Hadoop's default container sizes: 1,536 MB for the ApplicationMaster and 1,024 MB for a task. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            # blocks, nodes, megabytes, cores, tasks
            100, 1, 8192, 2, 2
            100, 1, 4096, 8, 2
            100, 3, 8192, 4, 12
            5,   3, 8192, 4, 5
            100, 1, 2048, 8, 1
            100, 4, 8192, 4, 100
            """)
    void limitsTaskCountToCapacityOnlyOnSmallClusters(
            int blockCount, int nodeCount, int nodeMegabytes, int coresPerNode, int expectedTaskCount) {
        NodeReport node = Records.newRecord(NodeReport.class);
        node.setCapability(Resource.newInstance(nodeMegabytes, coresPerNode));

        assertThat(MapTaskCountEstimator.limitToClusterCapacity(
                        blockCount, Collections.nCopies(nodeCount, node), new JobConf(false)))
                .isEqualTo(expectedTaskCount);
    }
}
