package org.unreadconsole.client;

import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.providers.ConnectionProvider;
import redis.clients.jedis.util.JedisClusterCRC16;
import redis.clients.jedis.util.Pool;

/**
 * Calls go straight onto a pooled connection. Jedis's cluster and retrying clients send a command again after a lost
 * connection, and a mark read that runs twice drops newer messages.
 */
final class JedisServer implements Server {
    /** Jedis cannot tell that the server has closed an idle connection, so one that has idled this long is pinged. */
    private static final long IDLE_NANOS = 1_000_000_000;
    private static final int MOST_STALE_CONNECTIONS = 64;

    private final Map<Connection, Long> lastUse = Collections.synchronizedMap(new WeakHashMap<>());
    /** Where new connections lead, for each primary that the sentinels have named. */
    private final Map<HostAndPort, SocketAddress> peers = new ConcurrentHashMap<>();
    private final Map<Pool<?>, Semaphore> turns = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<String, Pool<Connection>> nodePools = new ConcurrentHashMap<>();
    private final String address;
    private final Supplier<?> lender;
    private final ClusterConnectionProvider cluster;
    private final Duration timeout;
    private final boolean failsOver;
    private final Runnable closer;
    private volatile long answered = System.nanoTime();

    /** The lender is a pool of Jedis or of Connection, or else a ConnectionProvider. The timeout may be null. */
    JedisServer(String address, Supplier<?> lender, Duration timeout, boolean failsOver, Runnable closer) {
        this.address = address;
        this.lender = lender;
        this.timeout = timeout;
        this.failsOver = failsOver;
        this.closer = closer;
        cluster = lender.get() instanceof ClusterConnectionProvider ? (ClusterConnectionProvider) lender.get() : null;
    }

    @Override
    public String nodeOf(Call call) {
        HostAndPort node = cluster == null ? null
                : cluster.getNode(JedisClusterCRC16.getSlot(Bytes.array(call.keys.get(0))));
        return node == null ? address : node.toString();
    }

    @Override
    public Runnable send(String node, List<Call> calls) {
        Object source = cluster == null ? lender.get() : nodePools.compute(node,
                (name, pool) -> pool == null || pool.isClosed() ? cluster.getNodes().get(name) : pool);
        return source != null ? new Flight(node, source, calls) : () -> calls.forEach(
                call -> call.reply = UnreadException.fromReply("CLUSTERDOWN no node serves the slot", address));
    }

    @Override
    public boolean failsOver() {
        return failsOver;
    }

    @Override
    public void refresh() {
        try {
            if (cluster != null) {
                cluster.renewSlotCache();
            }
        } catch (RuntimeException e) {
            return; // The calls that wanted it have errors of their own.
        }
    }

    @Override
    public void close() {
        closer.run();
    }

    /** The calls that go over one connection. */
    private final class Flight implements Runnable {
        private final String node;
        private final Object source;
        private final List<Call> calls;
        private Semaphore turn;
        private Object loan;
        private Connection connection;
        private int ownTimeout;
        private int sent;
        private Exception failure;

        Flight(String node, Object source, List<Call> calls) {
            this.node = node;
            this.source = source;
            this.calls = calls;
            try {
                for (int stale = 0; !borrow(stale >= MOST_STALE_CONNECTIONS); stale++) {
                    connection.setBroken();
                    giveBack();
                }
                for (Call call : calls) {
                    sent++;
                    byte[] name = Bytes.array(call.name());
                    connection.sendCommand(() -> name, call.words());
                }
                connection.getMany(0); // Flushes.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                failure = e;
            } catch (Exception e) {
                failure = e;
            }
        }

        /**
         * A caller waits for its turn for as long as the server answers others. It does so outside the pool, which
         * would hold it without limit while other callers connect.
         */
        private Object takeFrom(Pool<?> pool, Duration patience) throws Exception {
            Semaphore gate = turns.computeIfAbsent(pool,
                    first -> new Semaphore(pool.getMaxTotal() < 0 ? Integer.MAX_VALUE : pool.getMaxTotal()));
            while (turn == null && !gate.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS)) {
                if (System.nanoTime() - answered > patience.toNanos()) {
                    throw new TimeoutException("timed out waiting for a connection");
                }
            }
            turn = gate;
            try {
                return pool.borrowObject(patience.toMillis());
            } catch (NoSuchElementException e) {
                throw new TimeoutException(e.getMessage()); // The service's own code holds every connection.
            }
        }

        /** False if the connection turns out to be closed, or to lead to a former primary. */
        private boolean borrow(boolean lastTry) throws Exception {
            Duration patience = timeout != null ? timeout : Duration.ofMillis(LONGEST_BORROWED_MILLIS);
            HostAndPort primary =
                    source instanceof JedisSentinelPool ? ((JedisSentinelPool) source).getCurrentHostMaster() : null;
            loan = source instanceof Pool ? takeFrom((Pool<?>) source, patience)
                    : ((ConnectionProvider) source).getConnection(new CommandArguments(Protocol.Command.EVALSHA));
            connection = loan instanceof Jedis ? ((Jedis) loan).getConnection() : (Connection) loan;
            ownTimeout = connection.getSoTimeout();
            if (timeout != null || ownTimeout == 0 || ownTimeout > patience.toMillis()) {
                connection.setSoTimeout((int) patience.toMillis());
            }
            if (primary != null && !leadsTo(primary, lastTry)) {
                return false;
            }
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

        /**
         * A sentinel's pool takes back the connections that were in use during a failover, and lends them again. By
         * the last try the connection is a new one, and so shows where the service has mapped the primary's address.
         */
        private boolean leadsTo(HostAndPort primary, boolean lastTry) {
            connection.connect();
            Socket socket = (Socket) Server.Library.field(Connection.class, "socket", connection);
            if (lastTry) {
                peers.put(primary, socket.getRemoteSocketAddress());
            }
            return peers.computeIfAbsent(primary, named -> new InetSocketAddress(named.getHost(), named.getPort()))
                    .equals(socket.getRemoteSocketAddress());
        }

        @SuppressWarnings("unchecked") // It came from that pool.
        private void giveBack() {
            Object held = loan;
            loan = null;
            try {
                if (!connection.isBroken()) {
                    connection.setSoTimeout(ownTimeout);
                }
                if (!(source instanceof Pool)) {
                    connection.close();
                } else if (connection.isBroken()) {
                    ((Pool<Object>) source).returnBrokenResource(held);
                } else {
                    ((Pool<Object>) source).returnResource(held);
                }
            } catch (RuntimeException e) {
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
                } else {
                    answered = System.nanoTime();
                }
                lastUse.put(connection, System.nanoTime());
                giveBack();
            }
            if (turn != null) {
                turn.release();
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
