package io.mapjoin.ui.join;

import io.mapjoin.spec.JobSpec;
import java.util.List;

/** Tracks which Hadoop properties the user has approved. */
public interface PropertyApprovalService {
    /** Returns the settings of {@code job} that can execute code and are not yet approved. This method blocks. */
    List<String> findUnapprovedSettings(JobSpec job);

    /** Asks the user about {@code unapprovedSettings}. This method must be called on the FX thread. */
    ConsentDecision requestConsent(List<String> unapprovedSettings);

    /** Stores the approval of all properties of {@code job}. This method blocks. */
    void approveProperties(JobSpec job);
}
