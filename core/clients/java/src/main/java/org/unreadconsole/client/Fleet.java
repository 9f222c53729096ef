package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.hasCode;
import static org.unreadconsole.client.UnreadException.hasKind;
import static org.unreadconsole.client.UnreadException.require;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a client knows of its fleet, and the thread that keeps it fresh. No failure of that reaches a caller. */
final class Fleet {
    private static final String ANNOUNCEMENT_MILLIS = "30000";
    private static final long FRESH_SCHEME_NANOS = TimeUnit.SECONDS.toNanos(3);

    final Settings settings;
    /** Whether a script call can take only one user's keys. */
    final boolean keepsUsersApart;
    final Servers servers;
    final Meter meter;
    /** Null if the types are configured. */
    final TypeRegister register;

    private final FleetFile file;
    private final ServerModule module;
    private final List<Integer> shards;
    private final Map<Integer, String> schemes = new ConcurrentHashMap<>();
    private final Map<Integer, String> announced = new ConcurrentHashMap<>();
    private final Map<Integer, Long> schemesRead = new ConcurrentHashMap<>();
    private final String token = randomId();
    private final AtomicBoolean announces = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor upkeep =
            new ScheduledThreadPoolExecutor(1, work -> daemon("unread-upkeep", work));
    private final Object announcing = new Object();
    /** What it announces of the move that it follows, or null. */
    private volatile Supplier<String> following;
    private volatile boolean sendsTimes;
    private String who;

    /** The file is null for a service's own connections. Closes the servers if it fails. */
    Fleet(Servers servers, FleetFile file, Meter meter) {
        this.servers = servers;
        this.meter = meter;
        this.file = file;
        module = new ServerModule(servers);
        shards = IntStream.range(0, servers.size()).boxed().collect(Collectors.toList());
        try {
            settings = new Settings(readSettings());
            keepsUsersApart = checkPlacement();
            readDefaults(shards).stream().filter(call -> hasCode(call.reply, "BADARG")).forEach(Call::list);
            lookForModule();
        } catch (RuntimeException e) {
            servers.close();
            throw e;
        }
        RecordKeeper keeper = new RecordKeeper(settings.layout, "");
        repeat(() -> keeper.keep(servers, "ur:fleet", writable()), 0, 2);
        repeat(() -> readDefaults(shards), 2, 2);
        repeat(this::lookForModule, 2, 2);
        List<String> scanArguments = new ArrayList<>(Collections.singleton(keepsUsersApart ? "1" : "0"));
        scanArguments.addAll(settings.templates);
        register = settings.types.isEmpty() ? new TypeRegister(servers, writable(), scanArguments) : null;
        if (register != null) {
            repeat(() -> register.refresh(shards), 1, 1);
        }
    }

    static String randomId() {
        return UUID.randomUUID().toString().replace("-", "").substring(16);
    }

    boolean writable() {
        return file == null || !file.readOnly;
    }

    static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    /** The shard of the user, for whom that script is about to be called. */
    int place(Script script, String user) {
        int shard = settings.shardOf(user);
        if (script.writes) {
            require(writable(), "the fleet is read-only", ErrorKind.READ_ONLY);
            startAnnouncing();
        }
        return shard;
    }

    /** Before each shard gets messages of those types. The upkeep stands still while the process is paused, say. */
    void prepare(Map<Integer, Set<String>> types) {
        long now = System.nanoTime();
        Predicate<Integer> stale = shard -> now - schemesRead.get(shard) > FRESH_SCHEME_NANOS;
        if (types.keySet().stream().anyMatch(stale)) {
            readDefaults(types.keySet().stream().filter(stale).collect(Collectors.toList()));
        }
        if (register != null) {
            // Timed lists are found without the register. Under that default, one that gets keys of its own says so.
            Map<Integer, Set<String>> withKeys = new HashMap<>(types);
            withKeys.keySet().removeIf(shard -> schemes.getOrDefault(shard, settings.scheme).equals("timed"));
            register.note(withKeys);
        }
    }

    /** A call of a list script, as yet without lists. */
    Call emptyCall(Script script, int shard) {
        return new Call(shard, script, Collections.emptyList(),
                settings.firstArguments(schemes.getOrDefault(shard, settings.scheme)));
    }

    private void startAnnouncing() {
        if (!announces.get() && following == null && !announces.getAndSet(true)) {
            repeat(() -> announce(ANNOUNCEMENT_MILLIS), 0, 2);
        }
    }

    /** Announces those fields of a move, now and as it closes. Gives whether any shard has taken them. */
    boolean follow(Supplier<String> moveFields) {
        following = moveFields;
        return writable() && announce(ANNOUNCEMENT_MILLIS);
    }

    /** Runs calls of a list script. They are dated if any has a time. */
    List<Call> runLists(List<Call> calls, boolean dated) {
        module.run(calls, dated ? this::runDated : this::run);
        return calls;
    }

    private List<Call> run(List<Call> calls) {
        return servers.run(calls, retryMillis());
    }

    /**
     * Runs calls of a list script, and those with an unknown outcome again, for up to retry_for. The script refuses a
     * second try for a list that has no time or is not timed, and its outcome then stays unknown.
     */
    private void runDated(List<Call> calls) {
        sendsTimes = true;
        List<Call> unknown = new ArrayList<>(run(calls));
        unknown.removeIf(call -> !hasKind(call.reply, ErrorKind.OUTCOME_UNKNOWN));
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(retryMillis());
        for (long delay = 0; !unknown.isEmpty() && System.nanoTime() + delay - deadline < 0 && !upkeep.isShutdown()
                && !Thread.currentThread().isInterrupted(); delay = Math.min(200_000_000, delay * 2 + 10_000_000)) {
            LockSupport.parkNanos(delay);
            List<Call> again = servers.run(unknown.stream().map(Call::again).collect(Collectors.toList()),
                    TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()));
            for (int i = again.size() - 1; i >= 0; i--) {
                Object reply = again.get(i).reply;
                if (!hasKind(reply, ErrorKind.OUTCOME_UNKNOWN) && !hasKind(reply, ErrorKind.UNREACHABLE)) {
                    unknown.remove(i).settle(reply);
                }
            }
        }
    }

    long retryMillis() {
        return file == null ? 2000 : file.retryMillis;
    }

    synchronized void close() {
        if (upkeep.isShutdown()) {
            return;
        }
        // Work under way is not interrupted, since an announcement whose reply went unread could not be withdrawn.
        upkeep.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        upkeep.shutdown();
        servers.stopConnecting();
        try {
            upkeep.awaitTermination(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        upkeep.shutdownNow();
        if (!announced.isEmpty()) {
            announce("0");
        }
        servers.close();
    }

    void repeat(Runnable work, int firstSeconds, int periodSeconds) {
        try {
            upkeep.schedule(() -> {
                repeat(work, periodSeconds, periodSeconds);
                work.run();
            }, firstSeconds, TimeUnit.SECONDS);
        } catch (RejectedExecutionException closed) {
            return;
        }
    }

    private List<Call> forEachShard(IntFunction<Call> call) {
        return shards.stream().map(call::apply).collect(Collectors.toList());
    }

    private static Map<String, String> fieldsOf(Call call) {
        Map<String, String> fields = new HashMap<>();
        for (int i = 0; i < call.list().size(); i += 2) {
            fields.put((String) call.list().get(i), (String) call.list().get(i + 1));
        }
        return fields;
    }

    private static List<String> flat(Map<String, String> fields) {
        List<String> words = new ArrayList<>();
        fields.forEach((name, value) -> Collections.addAll(words, name, value));
        return words;
    }

    private Map<String, String> readSettings() {
        Map<String, String> stated = new HashMap<>(file == null ? Collections.emptyMap() : file.stated);
        stated.put("shards", Integer.toString(servers.size()));
        List<Call> calls = run(forEachShard(shard -> new Call(shard, Script.SETTINGS, "ur:fleet", flat(stated))));
        List<Call> heard = calls.stream().filter(call -> !call.failed()).collect(Collectors.toList());
        Set<String> roles = heard.stream().map(Fleet::fieldsOf)
                .map(known -> known.get("role") + known.get("replication_id")).collect(Collectors.toSet());
        require(roles.stream().noneMatch(
                role -> role.startsWith("slave") && roles.contains("master" + role.substring(5))),
                "one of the addresses is a replica of another; list only primaries", ErrorKind.UNSUPPORTED);
        Call newest = heard.stream().max(Comparator.comparingLong(
                call -> Long.parseLong(fieldsOf(call).getOrDefault("record_published", "-1")))).orElse(calls.get(0));
        Map<String, String> first = fieldsOf(newest);
        if (heard.stream().anyMatch(call -> fieldsOf(call).containsKey("evicts"))) {
            first.put("evicts", "yes");
        }
        Call second = new Call(newest.shard, Script.SETTINGS, "ur:writers", flat(first));
        Map<String, String> fields = fieldsOf(run(Collections.singletonList(second)).get(0));
        if (file == null) {
            for (Call call : heard) {
                Map<String, String> known = fieldsOf(call);
                String given = (call.shard + 1) + " of " + servers.size();
                String published = known.get("record_shard") + " of " + known.get("record_shards");
                require(!known.containsKey("record_shard") || given.equals(published),
                        "connection " + given + " is to shard " + published, ErrorKind.MISMATCH);
            }
            require(fields.containsKey("vouched"),
                    "the servers do not know this fleet's settings; run unreadctl publish, or use a fleet file",
                    ErrorKind.MISMATCH);
        }
        return fields;
    }

    /** Asks whether a call may span slots and, as one address may be a proxy's, which server gets each key. */
    private boolean checkPlacement() {
        List<String> keys = new ArrayList<>();
        // A proxy's hash may put names that are alike on one server, so these differ in many places.
        IntStream.rangeClosed(1, 32).mapToObj(number -> settings.keys(Long.toString(number * 2654435761L), "type"))
                .forEach(own -> Collections.addAll(keys, own.get(0), own.get(3)));
        List<String> none = Collections.emptyList();
        boolean apart = servers.run(forEachShard(shard -> new Call(shard, Script.IDENTIFY, keys, none)), 0).stream()
                .anyMatch(call -> hasCode(call.reply, "CROSSSLOT"));
        if (servers.size() == 1) {
            List<Call> calls = servers.run(
                    keys.stream().map(key -> new Call(0, Script.IDENTIFY, key, none)).collect(Collectors.toList()), 0);
            for (int i = 0; i < calls.size(); i += 2) {
                Object one = calls.get(i).reply;
                Object other = calls.get(i + 1).reply;
                boolean known = one instanceof String && other instanceof String;
                require(!known || one.equals(other),
                        "a user's keys lie apart; put {<user>} in every template, and give a proxy hash_tag \"{}\"",
                        ErrorKind.UNSUPPORTED);
                apart |= !known || !one.equals(calls.get(0).reply);
            }
        }
        return apart;
    }

    private void lookForModule() {
        // Users are kept apart for a proxy, and one that hangs up would cut off all who share a Lettuce connection.
        module.look(shards.stream().filter(shard -> schemes.getOrDefault(shard, settings.scheme).equals("timed")
                && (!keepsUsersApart || servers.failsOver(shard))).collect(Collectors.toList()));
    }

    private List<Call> readDefaults(Collection<Integer> some) {
        List<Call> calls = new ArrayList<>();
        for (int shard : some) {
            calls.add(new Call(shard, Script.DEFAULT_SCHEME, "ur:default", settings.firstArguments(settings.scheme)));
        }
        servers.run(calls, 100).stream().filter(call -> !call.failed())
                .forEach(call -> schemes.put(call.shard, (String) call.reply));
        some.forEach(shard -> schemesRead.put(shard, System.nanoTime()));
        return calls;
    }

    /** A lifetime of 0 withdraws. Gives whether any shard has taken it. */
    private boolean announce(String lifetime) {
        synchronized (announcing) {
            if (upkeep.isShutdown() && !lifetime.equals("0")) {
                return false;
            }
            who = who != null ? who : settings.announcement + " client=Java%20" + Script.resource("version") + " host="
                    + Bytes.percentEncoded(Bytes.ofText(hostName()), " \n") + " token=" + token;
            String fields = who + " " + (following == null ? "phase=" : following.get()) + " shards=" + servers.size()
                    + " " + meter.fields() + (sendsTimes ? " times=yes" : "");
            List<Call> calls = forEachShard(shard -> new Call(shard, Script.ANNOUNCE, "ur:writers",
                    Arrays.asList(announced.getOrDefault(shard, ""), fields + " shard=" + (shard + 1), lifetime)));
            servers.run(calls, 100).removeIf(call -> !(call.reply instanceof String));
            calls.forEach(call -> announced.put(call.shard, (String) call.reply));
            return !calls.isEmpty();
        }
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return String.valueOf(e.getMessage()).split(":")[0]; // It starts with the name that did not resolve.
        }
    }
}
