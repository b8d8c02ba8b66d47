package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.ui.model.UiText;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of the cluster profile form, each with the code of its validation errors. */
enum ClusterFormField {
    NAME("clusters.field.name", "clusters.hint.name", ClusterProfile::name, ErrorCode.INVALID_CLUSTER_NAME),
    SITE_DIRECTORY(
            "clusters.field.siteDirectory",
            "clusters.hint.siteDirectory",
            ClusterProfile::siteDirectory,
            ErrorCode.INVALID_SITE_FILES),
    NAME_NODE(
            "clusters.field.nameNode", "clusters.hint.nameNode", ClusterProfile::nameNode, ErrorCode.INVALID_NAME_NODE),
    RESOURCE_MANAGER(
            "clusters.field.resourceManager",
            "clusters.hint.resourceManager",
            ClusterProfile::resourceManager,
            ErrorCode.INVALID_RESOURCE_MANAGER),
    USER("clusters.field.user", "clusters.hint.user", ClusterProfile::user, ErrorCode.MISSING_PRINCIPAL),
    KEYTAB("clusters.field.keytab", "clusters.hint.keytab", ClusterProfile::keytab, ErrorCode.MISSING_KEYTAB),
    QUEUE("clusters.field.queue", "clusters.hint.default", ClusterProfile::queue, null),
    MEMORY(
            "clusters.field.memory",
            "clusters.hint.default",
            profile -> Objects.toString(profile.containerMemory(), ""),
            ErrorCode.INVALID_CONTAINER_MEMORY),
    STAGING("clusters.field.staging", "clusters.hint.default", ClusterProfile::stagingDirectory, null),
    CLASS_PATH("clusters.field.classPath", "clusters.hint.default", ClusterProfile::classPath, null),
    PROPERTIES(
            "clusters.field.properties",
            "clusters.hint.properties",
            profile -> profile.properties().entrySet().stream()
                    .map(property -> property.getKey() + "=" + property.getValue())
                    .collect(Collectors.joining("\n")),
            ErrorCode.INVALID_PROPERTY);

    private final String titleKey;
    private final String hintKey;

    @SuppressWarnings("ImmutableEnumChecker") // A pure function.
    private final Function<ClusterProfile, String> valueFormatter;

    private final @Nullable ErrorCode errorCode;

    ClusterFormField(
            String titleKey,
            String hintKey,
            Function<ClusterProfile, String> valueFormatter,
            @Nullable ErrorCode errorCode) {
        this.titleKey = titleKey;
        this.hintKey = hintKey;
        this.valueFormatter = valueFormatter;
        this.errorCode = errorCode;
    }

    static Optional<ClusterFormField> findByErrorCode(ErrorCode code) {
        return Arrays.stream(values()).filter(field -> field.errorCode == code).findFirst();
    }

    String getTitle() {
        return UiText.of(titleKey);
    }

    String getHint() {
        return UiText.of(hintKey);
    }

    String formatValue(ClusterProfile profile) {
        return valueFormatter.apply(profile);
    }
}
