package io.mapjoin.hadoop;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import java.io.File;
import org.apache.commons.lang3.StringUtils;

/** Validates a profile before it is saved, without contacting the cluster. */
public final class ClusterProfileValidator {
    private static final int MIN_CONTAINER_MEGABYTES = 256;

    private ClusterProfileValidator() {}

    public static void validateProfile(ClusterProfile profile) {
        if (profile.name().isEmpty() || StringUtils.containsAny(profile.name(), "/\\")) {
            throw MapJoinException.invalidJob("yarn.badName").withCode(ErrorCode.INVALID_CLUSTER_NAME);
        }
        profile.validateNoCredentials();
        Integer memoryMegabytes = profile.containerMemory();
        if (memoryMegabytes != null && memoryMegabytes < MIN_CONTAINER_MEGABYTES) {
            throw MapJoinException.invalidJob("yarn.badMemory", MIN_CONTAINER_MEGABYTES)
                    .withCode(ErrorCode.INVALID_CONTAINER_MEMORY);
        }
        if (!profile.keytab().isEmpty() && !new File(profile.keytab()).isFile()) {
            throw MapJoinException.invalidJob("yarn.noKeytab", profile.keytab()).withCode(ErrorCode.MISSING_KEYTAB);
        }
        if (!profile.keytab().isEmpty() && profile.user().isEmpty()) {
            throw MapJoinException.invalidJob("yarn.keytabNeedsUser").withCode(ErrorCode.MISSING_PRINCIPAL);
        }
        ClusterConfiguration.of(profile).validateServiceAddresses();
    }
}
