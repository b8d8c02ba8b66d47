package io.mapjoin.ui.conditions;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.Operator;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.ConditionParser;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** View model of the editor of one condition. */
final class ConditionEditorModel {
    private static final int MAX_SUGGESTION_COUNT = 12;

    private static final List<Operator> ORDERED_OPERATORS = List.of(
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.AT_LEAST,
            Operator.GREATER,
            Operator.AT_MOST,
            Operator.LESS,
            Operator.IN);

    final List<Variable> variables;
    final ObjectProperty<Variable> variable;
    final ObjectProperty<Operator> operator = new SimpleObjectProperty<>(Operator.EQUAL);
    final StringProperty valueText = new SimpleStringProperty("");

    /** The reason for which {@link #buildCondition} failed, or an empty string. An edit clears it. */
    final StringProperty errorText = new SimpleStringProperty("");

    /** The suggested values that fit {@code valueText}. */
    final ObjectProperty<List<String>> suggestions = new SimpleObjectProperty<>(List.of());

    private final Schema schema;
    private final TaskRunner suggestionRunner;
    private final Function<Variable, List<String>> suggester;
    private List<String> allSuggestions = List.of();

    /** Creates an editor for {@code initialText}, which is empty for a new condition. */
    ConditionEditorModel(
            Schema schema,
            List<Variable> occurringVariables,
            String initialText,
            TaskRunner suggestionRunner,
            Function<Variable, List<String>> suggester) {
        this.schema = schema;
        this.suggestionRunner = suggestionRunner;
        this.suggester = suggester;
        Set<String> occurringNames =
                occurringVariables.stream().map(Variable::getName).collect(Collectors.toSet());
        // The column that holds all elements has no single unit, so only its elements are offered.
        variables = Variable.listAll(schema).stream()
                .filter(candidate -> candidate.definition.elements().isEmpty())
                .sorted(Comparator.comparing(
                        candidate -> candidate.isElement && !occurringNames.contains(candidate.getName())))
                .toList();
        variable = new SimpleObjectProperty<>(variables.get(0));
        resetOperands();
        if (!initialText.isEmpty()) {
            loadCondition(initialText);
        }
        Observables.addChangeListener(this::resetOperands, variable);
        Observables.runAndObserve(this::loadSuggestions, variable);
        Observables.addChangeListener(this::filterSuggestions, operator, valueText);
        Observables.addChangeListener(() -> errorText.set(""), variable, operator, valueText);
    }

    private void loadCondition(String text) {
        try {
            Condition condition = ConditionParser.parseCondition(text, schema);
            variable.set(condition.variable);
            operator.set(condition.operator);
            valueText.set(condition.valueText);
        } catch (MapJoinException e) {
            errorText.set(UiText.of(e.getUserMessage()));
        }
    }

    private ValueType getType() {
        return variable.get().definition.type();
    }

    private void resetOperands() {
        operator.set(getType().isNumeric() ? Operator.AT_LEAST : Operator.EQUAL);
        valueText.set("");
    }

    List<Operator> listOperators() {
        return getType() == ValueType.TEXT
                ? Stream.concat(
                                Stream.of(Operator.EQUAL, Operator.NOT_EQUAL, Operator.CONTAINS, Operator.IN),
                                ORDERED_OPERATORS.stream())
                        .distinct()
                        .toList()
                : ORDERED_OPERATORS;
    }

    private void loadSuggestions() {
        Variable requestedVariable = variable.get();
        setSuggestions(List.of());
        // Suggestions are optional. If the rows are unreadable, applying the condition reports that.
        suggestionRunner.startTask(() -> suggester.apply(requestedVariable), this::setSuggestions, error -> {});
    }

    private void setSuggestions(List<String> values) {
        allSuggestions = values;
        filterSuggestions();
    }

    /** Returns the offset in {@code valueText} of the item that the user is entering. */
    private int findItemOffset() {
        return operator.get() == Operator.IN ? valueText.get().lastIndexOf(',') + 1 : 0;
    }

    private void filterSuggestions() {
        String item = valueText.get().substring(findItemOffset()).strip();
        boolean showsAll = getType().isNumeric() || allSuggestions.contains(item);
        String searchText = showsAll ? "" : item.toLowerCase(Locale.ROOT);
        suggestions.set(allSuggestions.stream()
                .filter(value -> value.toLowerCase(Locale.ROOT).contains(searchText))
                .filter(value -> operator.get() != Operator.IN || !value.contains(","))
                .limit(MAX_SUGGESTION_COUNT)
                .toList());
    }

    /** Makes {@code suggestion} the value. In a list, it follows a complete item and replaces an incomplete one. */
    void acceptSuggestion(String suggestion) {
        String text = valueText.get();
        boolean appendsItem = operator.get() == Operator.IN
                && allSuggestions.contains(text.substring(findItemOffset()).strip());
        String prefix = appendsItem ? text + "," : text.substring(0, findItemOffset());
        valueText.set(prefix.isEmpty() ? suggestion : prefix + " " + suggestion);
    }

    /** Returns the condition's text, or sets {@code errorText} and returns empty if it is invalid. */
    Optional<String> buildCondition() {
        String text = variable.get().getName() + " " + operator.get().symbol + " " + valueText.get();
        try {
            return Optional.of(
                    ConditionParser.parseCondition(text.strip(), schema).toString());
        } catch (MapJoinException e) {
            errorText.set(UiText.of(e.getUserMessage()));
            return Optional.empty();
        }
    }
}
