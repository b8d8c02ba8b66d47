package io.mapjoin.error;

/**
 * Identifies an error for code that reacts to it. {@link #INVALID_INPUT} and {@link #FAILED} cover the errors that no
 * caller distinguishes.
 */
public enum ErrorCode {
    INVALID_INPUT(Category.INVALID_INPUT),
    WRONG_ENCODING(Category.INVALID_INPUT),
    /** The details are {@link ErrorDetails.KeyAlternatives}. */
    AMBIGUOUS_KEY(Category.INVALID_INPUT),
    AMBIGUOUS_QUOTE(Category.INVALID_INPUT),
    STATION_LIST_EXCEEDS_HEAP(Category.INVALID_INPUT),
    OUTPUT_EXISTS(Category.INVALID_INPUT),
    EXPORT_EXISTS(Category.INVALID_INPUT),
    /** A stored JSON file cannot be parsed. */
    CORRUPT_FILE(Category.INVALID_INPUT),
    INVALID_PROPERTY(Category.INVALID_INPUT),
    INVALID_CLUSTER_NAME(Category.INVALID_INPUT),
    INVALID_SITE_FILES(Category.INVALID_INPUT),
    INVALID_NAME_NODE(Category.INVALID_INPUT),
    INVALID_RESOURCE_MANAGER(Category.INVALID_INPUT),
    INVALID_CONTAINER_MEMORY(Category.INVALID_INPUT),
    MISSING_PRINCIPAL(Category.INVALID_INPUT),
    MISSING_KEYTAB(Category.INVALID_INPUT),
    FAILED(Category.FAILED),
    CANCELLED(Category.CANCELLED),
    /** This process stopped following the run, but its application may still be running on the cluster. */
    DETACHED(Category.CANCELLED);

    /** The class of an error, which determines the exit status. */
    public enum Category {
        /** The input or the options failed validation. */
        INVALID_INPUT,
        FAILED,
        CANCELLED
    }

    private final Category category;

    ErrorCode(Category category) {
        this.category = category;
    }

    public Category getCategory() {
        return category;
    }
}
