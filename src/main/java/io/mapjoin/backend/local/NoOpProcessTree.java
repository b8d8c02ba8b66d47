package io.mapjoin.backend.local;

import org.apache.hadoop.yarn.util.ResourceCalculatorProcessTree;

/**
 * A process tree that measures nothing. Local tasks are threads of one process, so scanning {@code /proc} yields no
 * per-task data.
 */
public final class NoOpProcessTree extends ResourceCalculatorProcessTree {
    public NoOpProcessTree(String root) {
        super(root);
    }

    @Override
    public void updateProcessTree() {}

    @Override
    public String getProcessTreeDump() {
        return "";
    }

    @Override
    public boolean checkPidPgrpidForMatch() {
        return true;
    }
}
