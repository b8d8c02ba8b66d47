package io.mapjoin.backend.local;

import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/**
 * A Hadoop metrics system that never starts. The default one publishes daemon health over JMX, is unrelated to job
 * counters, and takes a sixth of the run time of a small job to start.
 */
final class NoOpMetricsSystem extends MetricsSystemImpl {
    private NoOpMetricsSystem() {}

    static synchronized void install() {
        if (!(DefaultMetricsSystem.instance() instanceof NoOpMetricsSystem)) {
            DefaultMetricsSystem.setInstance(new NoOpMetricsSystem());
        }
    }

    @Override
    public synchronized MetricsSystem init(String prefix) {
        return this;
    }
}
