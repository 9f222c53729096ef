package org.unreadconsole.client;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.net.ssl.SSLParameters;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.providers.ConnectionProvider;
import redis.clients.jedis.util.Pool;

/** Reaches servers with Jedis. */
final class JedisLibrary implements Server.Library {
    @Override
    public Server borrow(Object connection) {
        Object source = connection instanceof UnifiedJedis ? providerOf((UnifiedJedis) connection) : connection;
        if (source instanceof ClusterConnectionProvider) {
            return new JedisServer((ClusterConnectionProvider) source, () -> { });
        }
        Supplier<?> pool = null;
        if (source instanceof Pool) {
            pool = ((Pool<?>) source)::getResource;
        } else if (source instanceof ConnectionProvider) {
            pool = () -> ((ConnectionProvider) source).getConnection(new CommandArguments(Protocol.Command.EVALSHA));
        }
        boolean failsOver = pool != null && source.getClass().getName().contains("Sentinel");
        return pool == null ? null : new JedisServer("the server", pool, failsOver, () -> { });
    }

    /** No method gives it in every version and for every kind of client. */
    private static Object providerOf(UnifiedJedis client) {
        try {
            Field provider = UnifiedJedis.class.getDeclaredField("provider");
            provider.setAccessible(true);
            return provider.get(client);
        } catch (ReflectiveOperationException e) {
            throw new UnreadException(ErrorKind.UNSUPPORTED, "with this version of Jedis, give over() a pool");
        }
    }

    @Override
    public Server single(FleetFile file, Endpoint endpoint) {
        HostAndPort place = new HostAndPort(endpoint.host, endpoint.port);
        ConnectionPool pool = new ConnectionPool(place, config(file, endpoint), poolConfig());
        return new JedisServer(endpoint.toString(), pool::getResource, false, pool::close);
    }

    @Override
    public Server cluster(FleetFile file) {
        try {
            ClusterConnectionProvider cluster = new ClusterConnectionProvider(
                    places(file.endpoints), config(file, file.endpoints.get(0)), poolConfig());
            return new JedisServer(cluster, cluster::close);
        } catch (JedisException e) {
            throw UnreadException.fromFailure(e, "the cluster", false);
        }
    }

    @Override
    public Server sentinel(FleetFile file, String primary) {
        try {
            JedisSentinelPool pool = new JedisSentinelPool(primary, places(file.sentinels), poolConfig(),
                    config(file, file.behindSentinels), config(file, file.sentinels.get(0).withoutDatabase()));
            return new JedisServer(primary, pool::getResource, true, pool::close);
        } catch (JedisException e) {
            throw UnreadException.fromFailure(e, primary, false);
        }
    }

    private static Set<HostAndPort> places(List<Endpoint> endpoints) {
        return endpoints.stream().map(one -> new HostAndPort(one.host, one.port)).collect(Collectors.toSet());
    }

    private static <T> GenericObjectPoolConfig<T> poolConfig() {
        GenericObjectPoolConfig<T> config = new GenericObjectPoolConfig<>();
        config.setMaxTotal(-1);
        config.setMaxIdle(32);
        config.setJmxEnabled(false);
        return config;
    }

    private static JedisClientConfig config(FleetFile file, Endpoint endpoint) {
        DefaultJedisClientConfig.Builder config = DefaultJedisClientConfig.builder()
                .connectionTimeoutMillis(file.timeoutMillis).socketTimeoutMillis(file.timeoutMillis)
                .user(endpoint.user).password(endpoint.password).database(endpoint.database);
        if (endpoint.tls) {
            SSLParameters checksHostName = new SSLParameters();
            checksHostName.setEndpointIdentificationAlgorithm("HTTPS");
            config.ssl(true).sslParameters(checksHostName).sslSocketFactory(file.tls.context().getSocketFactory());
        }
        return config.build();
    }
}
