package io.mapjoin.input.preview;

import io.mapjoin.engine.schema.Schema;

/**
 * What a job's conditions can refer to, and their effect on a sample.
 *
 * @param schema the columns of both inputs, written or not, in the job's unit system
 * @param sampledRowCount the number of sampled rows that the join type keeps. It is valid only if the job has
 *     conditions
 * @param passedRowCount the number of those rows that satisfy all conditions
 */
public record ConditionPreview(Schema schema, long sampledRowCount, long passedRowCount) {}
