package io.mapjoin.ui.join;

import io.mapjoin.config.PropertyApprovals;
import io.mapjoin.spec.JobSpec;
import java.util.List;
import javafx.scene.Node;

/** Stores approvals in the user's configuration directory and asks for consent in a dialog above {@code owner}. */
public record DefaultPropertyApprovalService(Node owner) implements PropertyApprovalService {
    @Override
    public List<String> findUnapprovedSettings(JobSpec job) {
        return PropertyApprovals.findUnapprovedSettings(job);
    }

    @Override
    public ConsentDecision requestConsent(List<String> unapprovedSettings) {
        return ConsentDialog.requestConsent(owner, unapprovedSettings);
    }

    @Override
    public void approveProperties(JobSpec job) {
        PropertyApprovals.approveProperties(job);
    }
}
