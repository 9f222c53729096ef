package org.unreadconsole.client;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A primary that sentinels watch. Lettuce asks them only as it connects, and after a planned failover the old primary
 * goes on taking writes, which are lost. So while calls flow, they are asked four times a second.
 */
final class LettuceSentinels implements Server {
    private final LettuceServer primary;
    private final LettuceServer sentinel;
    private final String name;
    private final AtomicBoolean asking = new AtomicBoolean();
    private volatile long due = System.nanoTime();
    private volatile Object address;

    LettuceSentinels(LettuceServer primary, LettuceServer sentinel, String name) {
        this.primary = primary;
        this.sentinel = sentinel;
        this.name = name;
    }

    @Override
    public String nodeOf(Call call) {
        return name;
    }

    @Override
    public Runnable send(String node, List<Call> calls) {
        if (System.nanoTime() - due >= 0) {
            refresh();
        }
        return primary.send(node, calls);
    }

    @Override
    public boolean failsOver() {
        return true;
    }

    @Override
    public void refresh() {
        if (asking.getAndSet(true)) {
            return;
        }
        try {
            Call call = new Call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", Bytes.ofText(name));
            sentinel.send(name, Collections.singletonList(call)).run();
            boolean known = call.reply instanceof List;
            if (known && !call.reply.equals(address)) {
                address = call.reply;
                primary.reconnect();
            }
            due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(known ? 250 : 2000);
        } finally {
            asking.set(false);
        }
    }

    @Override
    public void stopConnecting() {
        sentinel.stopConnecting();
        primary.stopConnecting();
    }

    @Override
    public void close() {
        sentinel.close();
        primary.close();
    }
}
