package io.mapjoin.ui.result;

import io.mapjoin.i18n.Message;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.metadata.Report.CounterValue;
import io.mapjoin.ui.model.UiText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The localized counters of a report. The bundle {@code counter} describes each under the key
 * {@code counter.GROUP.NAME}, where GROUP is the simple name of the counter's enum class.
 */
final class CounterListModel {
    private static final List<String> GROUP_ORDER =
            List.of("JoinCounter", "TaskCounter", "JobCounter", "FileSystemCounter");
    private static final List<String> JOIN_COUNTER_ORDER = List.of(
            "ROWS_READ",
            "ROWS_MATCHED",
            "ROWS_MATCHED_LOOSELY",
            "ROWS_UNMATCHED",
            "ROWS_REJECTED",
            "ROWS_FILTERED",
            "ROWS_WRITTEN");

    private final Map<Entry, List<Entry>> entriesByGroup;

    /** A counter, or a group heading if {@code value} is empty. {@code name} is the identifier that Hadoop uses. */
    record Entry(String name, String title, String value, String description) {
        boolean isGroup() {
            return value.isEmpty();
        }

        boolean containsText(String text) {
            return String.join("\n", name, title, description)
                    .toLowerCase(Locale.ROOT)
                    .contains(text);
        }
    }

    CounterListModel(Report report) {
        entriesByGroup = report.counters().stream()
                .sorted(Comparator.comparingInt(
                                (CounterValue counter) -> getSortIndex(GROUP_ORDER, getGroupName(counter)))
                        .thenComparingInt(counter -> getSortIndex(JOIN_COUNTER_ORDER, counter.name())))
                .collect(Collectors.groupingBy(
                        counter -> new Entry(
                                counter.group(),
                                counter.groupTitle(),
                                "",
                                getMessageOrDefault(getGroupName(counter), "")),
                        LinkedHashMap::new,
                        Collectors.mapping(CounterListModel::createEntry, Collectors.toList())));
    }

    private static int getSortIndex(List<String> order, String name) {
        return order.contains(name) ? order.indexOf(name) : order.size();
    }

    private static String getGroupName(CounterValue counter) {
        return counter.group().substring(counter.group().lastIndexOf('.') + 1);
    }

    private static Entry createEntry(CounterValue counter) {
        String key = getGroupName(counter) + "." + counter.name();
        return new Entry(
                counter.name(),
                getMessageOrDefault(key + ".title", counter.title()),
                UiText.formatCount(counter.value()),
                getMessageOrDefault(key, ""));
    }

    private static String getMessageOrDefault(String key, String defaultText) {
        return Message.hasKey("counter." + key) ? UiText.of("counter." + key) : defaultText;
    }

    /** Returns the counters that contain {@code text}, ignoring case, with a heading entry before each group. */
    List<Entry> findEntries(String text) {
        String searchText = text.strip().toLowerCase(Locale.ROOT);
        List<Entry> matchingEntries = new ArrayList<>();
        entriesByGroup.forEach((group, counters) -> {
            boolean groupMatches = group.title.toLowerCase(Locale.ROOT).contains(searchText);
            List<Entry> matchingCounters = counters.stream()
                    .filter(counter -> groupMatches || counter.containsText(searchText))
                    .toList();
            if (!matchingCounters.isEmpty()) {
                matchingEntries.add(group);
                matchingEntries.addAll(matchingCounters);
            }
        });
        return matchingEntries;
    }
}
