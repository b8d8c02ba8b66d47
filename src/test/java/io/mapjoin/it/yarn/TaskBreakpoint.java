package io.mapjoin.it.yarn;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import io.mapjoin.it.faults.Breakpoint;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Suspends a job's first task at a debugger breakpoint, after it has written its rows, rejected rows and statistics but
 * before it commits them. Later tasks are not suspended.
 */
final class TaskBreakpoint implements AutoCloseable {
    private final ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(candidate -> candidate.name().equals("com.sun.jdi.SocketListen"))
            .findFirst()
            .orElseThrow();
    private final Map<String, Connector.Argument> connectorArguments = connector.defaultArguments();
    private final CompletableFuture<VirtualMachine> suspendedJvm = new CompletableFuture<>();
    private final String port;

    TaskBreakpoint() throws Exception {
        connectorArguments.get("localAddress").setValue("127.0.0.1");
        port = connector.startListening(connectorArguments).replaceFirst(".*:", "");
        Thread thread = new Thread(this::acceptTasks, "task-breakpoint");
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns the command-line options that attach map tasks to this debugger. */
    String[] getCliOptions() {
        return new String[] {
            "-Dmapreduce.map.java.opts=-agentlib:jdwp=transport=dt_socket,suspend=y,address=127.0.0.1:" + port,
            "-Dmapreduce.job.ubertask.enable=false",
            "-Dmapreduce.map.speculative=false"
        };
    }

    TaskBreakpoint awaitSuspension() throws Exception {
        suspendedJvm.get(3, TimeUnit.MINUTES);
        return this;
    }

    void resumeTask() {
        suspendedJvm.join().dispose();
    }

    /** Terminates the task with exit status 137, like an out-of-memory kill. */
    void killTask() {
        suspendedJvm.join().exit(137);
    }

    private void acceptTasks() {
        try {
            suspendedJvm.complete(runToCommit(connector.accept(connectorArguments)));
            while (true) {
                connector.accept(connectorArguments).dispose();
            }
        } catch (IOException | IllegalConnectorArgumentsException | InterruptedException | VMDisconnectedException e) {
            suspendedJvm.completeExceptionally(e);
        }
    }

    private static VirtualMachine runToCommit(VirtualMachine jvm) throws InterruptedException {
        ClassPrepareRequest classPrepareRequest = jvm.eventRequestManager().createClassPrepareRequest();
        classPrepareRequest.addClassFilter(Breakpoint.COMMIT_TASK.className);
        classPrepareRequest.enable();
        while (true) {
            EventSet events = jvm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof BreakpointEvent) {
                    return jvm;
                }
                if (event instanceof ClassPrepareEvent classPrepareEvent) {
                    EventRequest breakpoint = jvm.eventRequestManager()
                            .createBreakpointRequest(classPrepareEvent
                                    .referenceType()
                                    .methodsByName(Breakpoint.COMMIT_TASK.methodName)
                                    .get(0)
                                    .location());
                    breakpoint.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
                    breakpoint.enable();
                }
            }
            events.resume();
        }
    }

    @Override
    public void close() throws IOException, IllegalConnectorArgumentsException {
        // A task left suspended by a failed test would occupy cluster resources that the next test needs.
        suspendedJvm.thenAccept(VirtualMachine::dispose);
        connector.stopListening(connectorArguments);
    }
}
