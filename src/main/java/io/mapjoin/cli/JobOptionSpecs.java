package io.mapjoin.cli;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobOption;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.OptionType;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Adapts the table {@link JobOptions} to picocli. */
final class JobOptionSpecs {
    private JobOptionSpecs() {}

    /** Creates a mixin that contains the options of {@code scope}. */
    static CommandSpec createMixin(JobOption.Scope scope) {
        CommandSpec mixin = CommandSpec.create();
        JobOptions.listOptions(scope).forEach(option -> mixin.addOption(createOptionSpec(option)));
        return mixin;
    }

    private static OptionSpec createOptionSpec(JobOption<?> option) {
        OptionType<?> type = option.type();
        OptionSpec.Builder builder = OptionSpec.builder(option.name()).description(option.description());
        if (type == OptionType.FLAG) {
            return builder.type(boolean.class).initialValue(false).build();
        }
        builder.type(type.getValueClass()).arity("1").paramLabel(type.getParameterLabel());
        builder.auxiliaryTypes(type.getTypeArguments()).hideParamSyntax(true);
        if (type.isCommaSeparated()) {
            builder.splitRegex(",");
        }
        Function<String, ?> parser = type.getParser();
        if (parser != null) {
            builder.converters(rawValue -> parseValue(parser, rawValue));
        }
        return builder.build();
    }

    private static Object parseValue(Function<String, ?> parser, String rawValue) {
        try {
            return parser.apply(rawValue);
        } catch (MapJoinException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    /**
     * Returns a builder with the options that {@code command} has parsed. {@code inputPaths} contains the weather files
     * followed by the station list.
     */
    static JobBuilder createBuilder(CommandSpec command, List<String> inputPaths) {
        JobBuilder builder = new JobBuilder()
                .set(JobOptions.WEATHER, inputPaths.subList(0, inputPaths.size() - 1))
                .set(JobOptions.STATIONS, inputPaths.get(inputPaths.size() - 1));
        for (JobOption<?> option : JobOptions.listOptions()) {
            if (option.scope() != JobOption.Scope.CUSTOM_SYNTAX) {
                copyValue(command, option, builder);
            }
        }
        return builder;
    }

    private static <T> void copyValue(CommandSpec command, JobOption<T> option, JobBuilder builder) {
        OptionSpec optionSpec = command.findOption(option.name());
        try {
            builder.set(option, optionSpec == null ? null : optionSpec.<T>getValue());
        } catch (MapJoinException e) {
            throw new CommandLine.ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }
}
