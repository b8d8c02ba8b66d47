package io.mapjoin.ui.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskRunnerTest {
    private final ManualTaskExecutor executor = new ManualTaskExecutor();
    private final TaskRunner runner = new TaskRunner(executor);
    private final List<String> values = new ArrayList<>();

    @Test
    void discardsProgressAndResultOfReplacedTask() {
        runner.startTask(
                progress -> {
                    progress.accept(0.5);
                    return "first";
                },
                values::add);
        executor.runBackgroundActions();
        runner.startTask(progress -> "second", values::add);
        executor.runFxActions();
        assertThat(runner.progress.get()).isEqualTo(-1);
        assertThat(runner.busyProperty().get()).isTrue();
        executor.runUntilIdle();
        assertThat(values).containsExactly("second");
        assertThat(runner.busyProperty().get()).isFalse();
    }

    @Test
    void cancelledTaskDoesNotRun() {
        runner.startTask(progress -> values.add("body"), added -> values.add("callback"));
        runner.cancel();
        executor.runUntilIdle();
        assertThat(values).isEmpty();
        assertThat(runner.busyProperty().get()).isFalse();
    }

    @Test
    void staysBusyWhenCallbackStartsAnotherTask() {
        List<Boolean> busyChanges = new ArrayList<>();
        runner.busyProperty().addListener((property, oldValue, busy) -> busyChanges.add(busy));
        runner.startTask(
                progress -> "first", value -> runner.startTask(progress -> value + " and second", values::add));
        executor.runUntilIdle();
        assertThat(values).containsExactly("first and second");
        assertThat(busyChanges).containsExactly(true, false);
    }

    @Test
    void reportsUnexpectedErrorUntilNextTaskStarts() {
        runner.<String>startTask(
                progress -> {
                    throw new OutOfMemoryError("heap");
                },
                values::add);
        executor.runUntilIdle();
        assertThat(runner.error.get()).hasCauseInstanceOf(OutOfMemoryError.class);
        runner.startTask(progress -> "retry", values::add);
        assertThat(runner.error.get()).isNull();
    }
}
