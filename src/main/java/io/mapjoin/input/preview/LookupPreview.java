package io.mapjoin.input.preview;

import io.mapjoin.input.site.SiteAssignment;
import io.mapjoin.result.metadata.LookupSummary;
import java.util.List;

/**
 * The effect of a job's validity periods, further tables and sites on a sample.
 *
 * @param outsidePeriodCount the number of sampled rows whose time is outside every period of their station
 * @param siteMatches the nearest stations of each site, among the stations that occur in the sample
 */
public record LookupPreview(LookupSummary summary, long outsidePeriodCount, List<SiteAssignment.Match> siteMatches) {}
