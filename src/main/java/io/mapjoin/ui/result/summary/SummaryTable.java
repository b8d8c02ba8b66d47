package io.mapjoin.ui.result.summary;

import io.mapjoin.result.Relation;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.ui.result.session.RowFilter;
import org.jspecify.annotations.Nullable;

/**
 * A computed summary or pivot.
 *
 * @param request the summary's settings, or null for the pivot
 * @param filter the conditions that its rows satisfy
 */
record SummaryTable(Relation relation, @Nullable SummaryRequest request, RowFilter filter) {}
