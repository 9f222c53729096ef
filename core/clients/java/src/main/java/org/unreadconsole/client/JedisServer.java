package org.unreadconsole.client;

import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.util.JedisClusterCRC16;

/**
 * Calls go straight onto a pooled connection. Jedis's cluster and retrying clients send a command again after a lost
 * connection, and a mark read that runs twice drops newer messages.
 */
final class JedisServer implements Server {
    /** Jedis cannot tell that the server has closed an idle connection, so one that has idled this long is pinged. */
    private static final long IDLE_NANOS = 1_000_000_000;
    private static final int MOST_STALE_CONNECTIONS = 64;

    private final Map<Connection, Long> lastUse = Collections.synchronizedMap(new WeakHashMap<>());
    private final String address;
    private final Supplier<?> pool;
    private final ClusterConnectionProvider cluster;
    private final boolean failsOver;
    private final Runnable closer;

    /** The pool lends a Jedis or a Connection. */
    JedisServer(String address, Supplier<?> pool, boolean failsOver, Runnable closer) {
        this.address = address;
        this.pool = pool;
        this.failsOver = failsOver;
        this.closer = closer;
        cluster = null;
    }

    JedisServer(ClusterConnectionProvider cluster, Runnable closer) {
        this.cluster = cluster;
        this.closer = closer;
        address = "the cluster";
        pool = null;
        failsOver = true;
    }

    @Override
    public Runnable send(List<Call> calls) {
        if (cluster == null) {
            return new Pipeline(address, pool, calls);
        }
        Map<String, List<Call>> byNode = new TreeMap<>();
        for (Call call : calls) {
            HostAndPort node = cluster.getNode(JedisClusterCRC16.getSlot(Bytes.array(call.keys.get(0))));
            if (node == null) {
                call.reply = UnreadException.fromReply("CLUSTERDOWN no node serves the slot", address);
            } else {
                byNode.computeIfAbsent(node.toString(), name -> new ArrayList<>()).add(call);
            }
        }
        List<Runnable> waits = new ArrayList<>();
        byNode.forEach((node, some) -> waits.add(
                new Pipeline(node, () -> cluster.getConnection(HostAndPort.from(node)), some)));
        return () -> waits.forEach(Runnable::run);
    }

    @Override
    public boolean failsOver() {
        return failsOver;
    }

    @Override
    public void refresh() {
        if (cluster != null) {
            cluster.renewSlotCache();
        }
    }

    @Override
    public void close() {
        closer.run();
    }

    /** The calls that go over one connection. */
    private final class Pipeline implements Runnable {
        private final String node;
        private final List<Call> calls;
        private Object loan;
        private Connection connection;
        private int sent;
        private RuntimeException failure;

        Pipeline(String node, Supplier<?> lender, List<Call> calls) {
            this.node = node;
            this.calls = calls;
            try {
                for (int stale = 0; !borrow(lender, stale == MOST_STALE_CONNECTIONS); stale++) {
                    giveBack();
                }
                for (Call call : calls) {
                    sent++;
                    connection.sendCommand(Protocol.Command.valueOf(call.name()), call.words());
                }
                connection.getMany(0); // Flushes.
            } catch (RuntimeException e) {
                failure = e;
            }
        }

        /** False if the connection turns out to be closed. */
        private boolean borrow(Supplier<?> lender, boolean lastTry) {
            loan = lender.get();
            connection = loan instanceof Jedis ? ((Jedis) loan).getConnection() : (Connection) loan;
            Long used = lastUse.get(connection);
            try {
                return used != null && System.nanoTime() - used < IDLE_NANOS || connection.ping();
            } catch (JedisDataException e) {
                return true; // It answers. If it refuses the calls too, they will say why.
            } catch (JedisConnectionException e) {
                if (lastTry || e.getCause() instanceof SocketTimeoutException) {
                    throw e;
                }
                return false;
            }
        }

        private void giveBack() {
            Object held = loan;
            loan = null;
            try {
                ((AutoCloseable) held).close();
            } catch (Exception e) {
                connection.setBroken(); // Its pool has been closed or replaced. The replies stand.
            }
        }

        @Override
        public void run() {
            boolean demoted = false;
            for (int i = 0; i < calls.size(); i++) {
                Call call = calls.get(i);
                try {
                    call.reply = failure == null ? plain(connection.getOne()) : null;
                } catch (JedisDataException e) {
                    call.reply = plain(e);
                } catch (RuntimeException e) {
                    failure = e;
                }
                if (failure != null) {
                    call.reply = UnreadException.fromFailure(failure, node, i < sent && call.writes());
                }
                demoted |= UnreadException.hasCode(call.reply, "READONLY");
            }
            if (loan != null) {
                // After a hosted failover, a new connection to the same address reaches the new primary.
                if (failure != null || demoted) {
                    connection.setBroken();
                    lastUse.clear();
                }
                lastUse.put(connection, System.nanoTime());
                giveBack();
            }
        }

        private Object plain(Object reply) {
            if (reply instanceof List) {
                List<Object> items = new ArrayList<>();
                for (Object item : (List<?>) reply) {
                    if (item instanceof Map.Entry) { // A field of a RESP3 map.
                        items.add(plain(((Map.Entry<?, ?>) item).getKey()));
                    }
                    items.add(plain(item instanceof Map.Entry ? ((Map.Entry<?, ?>) item).getValue() : item));
                }
                return items;
            } else if (reply instanceof JedisDataException) {
                return UnreadException.fromReply(((JedisDataException) reply).getMessage(), node);
            }
            return reply instanceof byte[] ? Bytes.of((byte[]) reply) : reply;
        }
    }
}
