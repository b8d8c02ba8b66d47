package io.mapjoin.it.faults;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Suspends a thread of the real command at a debugger breakpoint. A sleep cannot target the microseconds between two
 * renames, and is unreliable under load.
 */
public final class SuspendedProcess {
    private final CliProcess process;
    private final VirtualMachine jvm;

    public SuspendedProcess(CliProcess process, Breakpoint breakpoint) throws Exception {
        this.process = process;
        ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
                .filter(candidate -> candidate.name().equals("com.sun.jdi.SocketListen"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> connectorArguments = connector.defaultArguments();
        connectorArguments.get("localAddress").setValue("127.0.0.1");
        connectorArguments
                .get("timeout")
                .setValue(Long.toString(TimeUnit.SECONDS.toMillis(CliProcess.TIMEOUT_SECONDS)));
        String port = connector.startListening(connectorArguments).replaceFirst(".*:", "");
        try {
            process.addJavaOption("-agentlib:jdwp=transport=dt_socket,suspend=y,address=127.0.0.1:" + port)
                    .start();
            jvm = connector.accept(connectorArguments);
        } finally {
            connector.stopListening(connectorArguments);
        }
        registerBreakpoint(breakpoint);
        awaitBreakpoint(breakpoint);
    }

    /** Sends {@code signalName} and resumes the process once it has reached {@code handlerBreakpoint}. */
    CliProcess.ProcessResult sendSignal(String signalName, Breakpoint handlerBreakpoint) throws Exception {
        registerBreakpoint(handlerBreakpoint);
        process.sendSignal(signalName);
        awaitBreakpoint(handlerBreakpoint);
        return resume();
    }

    /** Resumes the process and waits until it is suspended at {@code nextBreakpoint}. */
    public void resumeUntil(Breakpoint nextBreakpoint) throws Exception {
        registerBreakpoint(nextBreakpoint);
        jvm.resume();
        awaitBreakpoint(nextBreakpoint);
    }

    public CliProcess.ProcessResult resume() throws Exception {
        jvm.dispose();
        return process.awaitResult();
    }

    void kill() {
        process.close();
    }

    private void registerBreakpoint(Breakpoint breakpoint) {
        EventRequestManager requestManager = jvm.eventRequestManager();
        requestManager.deleteAllBreakpoints();
        ClassPrepareRequest classPrepareRequest = requestManager.createClassPrepareRequest();
        classPrepareRequest.addClassFilter(breakpoint.className);
        classPrepareRequest.enable();
        jvm.classesByName(breakpoint.className).forEach(type -> setBreakpoint(type, breakpoint));
    }

    private void setBreakpoint(ReferenceType type, Breakpoint breakpoint) {
        EventRequest request = jvm.eventRequestManager()
                .createBreakpointRequest(
                        type.methodsByName(breakpoint.methodName).get(0).location());
        request.addCountFilter(breakpoint.hitCount);
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        request.enable();
    }

    private void awaitBreakpoint(Breakpoint breakpoint) throws InterruptedException {
        while (true) {
            EventSet events = Objects.requireNonNull(
                    jvm.eventQueue().remove(TimeUnit.SECONDS.toMillis(CliProcess.TIMEOUT_SECONDS)),
                    () -> "Timed out waiting for " + breakpoint);
            for (Event event : events) {
                if (event instanceof BreakpointEvent) {
                    return;
                }
                if (event instanceof ClassPrepareEvent classPrepareEvent) {
                    setBreakpoint(classPrepareEvent.referenceType(), breakpoint);
                }
            }
            events.resume();
        }
    }
}
