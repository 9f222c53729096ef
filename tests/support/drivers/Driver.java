package org.unreadconsole.client;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Answers the requests of client_driver.h with the Java client. A subclass has what differs by library. */
abstract class Driver {
    private Unread unread;
    private Moving moving;

    /** A connection such as a service has, with the library's defaults. */
    abstract Object connect(String mode, Endpoint server);

    /** Shuts down the last client that {@link #connect} has made, as Spring does before it closes ours. */
    void shutDown() {
        throw new UnsupportedOperationException();
    }

    /** Takes a connection from the last pool that {@link #connect} has made. */
    void borrow() {
        throw new UnsupportedOperationException();
    }

    /** Gives back the connection that was borrowed last. */
    void giveBack() {
        throw new UnsupportedOperationException();
    }

    /** Takes a user and an id, and makes one EVALSHA. */
    abstract BiConsumer<String, String> bare(String host, int port);

    /** The same with GETBITs, SETBITs and INCR. */
    abstract BiConsumer<String, String> bits(String host, int port);

    /** A service's own code on those servers. */
    Moving.OwnCode ownCode(List<Endpoint> servers) {
        throw new UnsupportedOperationException();
    }

    static byte[][] bareKeys(String user) {
        String base = "ur:{" + user + "}";
        return new byte[][] {
            Bytes.array(base + ":s:trade"), Bytes.array(base + ":b:trade"), Bytes.array(base + ":c:trade"),
            Bytes.array(base), Bytes.array(base + ":pin"),
        };
    }

    static byte[][] bareArguments(String id) {
        byte[] words = Bytes.array("sbcpn\0packed\0renew\0sha1\0");
        byte[] settings = ByteBuffer.allocate(29 + words.length).put((byte) 1).putLong(0)
                .putLong(604800000).putInt(100).putInt(1918).putInt(14).put(words).array();
        return new byte[][] {settings, Bytes.array("trade"), Bytes.array(id), {}};
    }

    static long offset(String id, int number) {
        return Math.floorMod(id.hashCode() * 0x9E3779B1 + number * (id.hashCode() * 0x85EBCA6B >>> 7), 1918);
    }

    void serve() throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = Arrays.stream(line.split(" "))
                    .map(word -> word.equals("\"\"") ? "" : Bytes.percentDecoded(word)).toArray(String[]::new);
            try {
                System.out.println(answer(words[0], Arrays.copyOfRange(words, 1, words.length)));
            } catch (UnreadException e) {
                System.out.println(kind(e) + " | " + e.getMessage().replaceAll("[^ -~]", "?"));
            }
        }
        System.exit(0);
    }

    private static String kind(UnreadException error) {
        return Arrays.stream(error.kind().name().split("_"))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase()).collect(Collectors.joining());
    }

    private static String recorded(Recorded result) {
        return (result.expired() ? "expired " : result.stale() ? "stale " : result.isNew() ? "new " : "repeat ")
                + result.count();
    }

    private Object answer(String verb, String[] words) throws Exception {
        // Text where it can be, as a service would pass it.
        String[] t = Arrays.stream(words).map(Bytes::text).toArray(String[]::new);
        byte[][] b = Arrays.stream(words).map(Bytes::array).toArray(byte[][]::new);
        boolean text = Arrays.stream(words).allMatch(word -> Bytes.ofText(Bytes.text(word)).equals(word));
        switch (verb) {
            case "at":
                return answerAt(Instant.ofEpochMilli(Long.parseLong(t[0])), t[1], Arrays.copyOfRange(t, 2, t.length));
            case "retracts":
                return joined(moving == null ? unread.retractMany(messages(t, b)) : moving.retractMany(messages(t, b)),
                        Driver::retracted);
            case "everyone":
                List<byte[]> users = Arrays.asList(b);
                return joined(moving == null ? unread.countsMany(users) : moving.countsMany(users), Driver::counts);
            case "total":
                return moving == null ? unread.total(t[0]) : moving.total(t[0]);
            case "erase":
                Consumer<String> erase = moving == null ? unread::erase : moving::erase;
                erase.accept(t[0]);
                return "ok";
            default:
                return answerOfOneFleet(verb, t, b, text);
        }
    }

    private Object answerOfOneFleet(String verb, String[] t, byte[][] b, boolean text) throws Exception {
        switch (moving == null ? verb : "") {
            case "record":
                return recorded(text ? unread.record(t[0], t[1], t[2]) : unread.record(b[0], b[1], b[2]));
            case "count":
                return text ? unread.count(t[0], t[1]) : unread.count(b[0], b[1]);
            case "counts":
                return counts(text ? unread.counts(t[0]) : unread.counts(b[0]));
            case "contains":
                return (text ? unread.contains(t[0], t[1], t[2]) : unread.contains(b[0], b[1], b[2])) ? "yes" : "no";
            case "retract":
                return retracted(text ? unread.retract(t[0], t[1], t[2]) : unread.retract(b[0], b[1], b[2]));
            case "read":
                return t.length == 1 ? text ? unread.markRead(t[0]) : unread.markRead(b[0])
                        : text ? unread.markRead(t[0], t[1]) : unread.markRead(b[0], b[1]);
            case "badge":
                return unread.badge(Long.parseLong(t[0]));
            case "many":
                return many(t, b);
            case "crowd":
                return crowd(Integer.parseInt(t[0]));
            case "time":
                return time(t[0], Endpoint.parse(t[1], 1), Integer.parseInt(t[2]));
            case "uuid":
                return recorded(unread.record(UUID.fromString("123e4567-e89b-12d3-a456-426614174000"), "trade", 7L));
            case "batch":
                return unread.recordMany(IntStream.range(0, Integer.parseInt(t[0]))
                        .mapToObj(i -> new Message("user" + i, "trade", "a")).collect(Collectors.toList())).stream()
                        .filter(new Result<>(new Recorded(true, 1), null)::equals).count();
            case "rush":
                return rush(Integer.parseInt(t[0]));
            case "stats":
                Stats stats = unread.stats();
                Stats.Counts sum = stats.getTotal();
                return sum.getNew() + " " + sum.getRepeats() + " " + sum.getStale() + " " + sum.getReads() + " "
                        + sum.getRetracts() + " " + sum.getFailures() + " "
                        + stats.getLatency().values().stream().mapToLong(Long::longValue).sum();
            case "json":
                return json();
            case "borrow":
                borrow();
                return "ok";
            case "return":
                giveBack();
                return "ok";
            case "stop":
                shutDown();
                Thread.sleep(Long.parseLong(t[0]));
                long start = System.nanoTime();
                unread.close();
                return (System.nanoTime() - start) / 1e9;
            default:
                return moving == null ? reopen(verb, t) : answerWhileMoving(verb, t, b);
        }
    }

    private Object answerAt(Instant at, String verb, String[] t) {
        if (verb.equals("record")) {
            return recorded(moving == null ? unread.record(t[0], t[1], t[2], at) : moving.record(t[0], t[1], t[2], at));
        }
        if (verb.equals("retract")) {
            return retracted(
                    moving == null ? unread.retract(t[0], t[1], t[2], at) : moving.retract(t[0], t[1], t[2], at));
        }
        if (t.length == 1) {
            return moving == null ? unread.markRead(t[0], at) : moving.markRead(t[0], at);
        }
        return moving == null ? unread.markRead(t[0], t[1], at) : moving.markRead(t[0], t[1], at);
    }

    private Object answerWhileMoving(String verb, String[] t, byte[][] b) {
        switch (verb) {
            case "record":
                return recorded(moving.record(t[0], t[1], t[2]));
            case "count":
                return moving.count(t[0], t[1]);
            case "counts":
                return counts(moving.counts(t[0]));
            case "retract":
                return retracted(moving.retract(t[0], t[1], t[2]));
            case "read":
                return t.length == 1 ? moving.markRead(t[0]) : moving.markRead(t[0], t[1]);
            case "many":
                return many(t, b);
            case "phase":
                return moving.phase().name().toLowerCase() + " " + moving.missedWrites();
            default:
                return reopen(verb, t);
        }
    }

    private static String counts(Map<String, Long> counts) {
        return counts.isEmpty() ? "none" : counts.entrySet().stream()
                .map(one -> encoded(one.getKey()) + "=" + one.getValue()).collect(Collectors.joining(" "));
    }

    private static String retracted(Retracted result) {
        return (result.removed() ? "removed " : "absent ") + result.count();
    }

    private static String encoded(String text) {
        return Bytes.ofText(text).chars().mapToObj(c -> String.format(c < 128 && Character.isLetterOrDigit(c) ? "%c"
                : "%%%02X", c)).collect(Collectors.joining());
    }

    private String reopen(String verb, String[] words) {
        if (unread != null) {
            unread.close();
            unread = null;
        }
        if (moving != null) {
            moving.close();
            moving = null;
        }
        if (verb.equals("open")) {
            unread = Unread.fromFleetFile(words[0]);
        } else if (verb.equals("lazy") && words.length == 1) {
            unread = Unread.builder().lazy().fromFleetFile(words[0]);
        } else if (verb.equals("lazy")) {
            moving = new Moving(Unread.builder().lazy().fromFleetFile(words[1]),
                    Unread.builder().lazy().fromFleetFile(words[0]));
        } else if (verb.equals("moving") && words[0].startsWith("own:")) {
            moving = new Moving(ownCode(Arrays.stream(words[0].substring(4).split(","))
                    .map(address -> Endpoint.parse(address, 1)).collect(Collectors.toList())),
                    Unread.fromFleetFile(words[1]));
        } else if (verb.equals("moving")) {
            moving = new Moving(Unread.fromFleetFile(words[0]), Unread.fromFleetFile(words[1]));
        } else if (verb.equals("over") || verb.equals("hasty")) {
            Unread.Builder builder = verb.equals("over") ? Unread.builder()
                    : Unread.builder().timeout(Duration.ofMillis(300));
            unread = builder.over(Arrays.stream(words).skip(1)
                    .map(address -> connect(words[0], Endpoint.parse(address, 1))).toArray());
        }
        return "ok";
    }

    private static List<Message> messages(String[] text, byte[][] bytes) {
        List<Message> messages = new ArrayList<>();
        for (int i = 0; i < text.length; i += 4) {
            Message message = new Message(bytes[i], bytes[i + 1], bytes[i + 2]);
            String age = text[i + 3];
            Instant time = age.startsWith("@") ? Instant.ofEpochMilli(Long.parseLong(age.substring(1)))
                    : Instant.now().minusMillis(Long.parseLong(age));
            messages.add(age.equals("0") ? message : message.at(time));
        }
        return messages;
    }

    private static <T> String joined(List<Result<T>> results, Function<T, String> textOf) {
        return results.stream().map(one -> one.ok() ? textOf.apply(one.value()) : kind(one.error()))
                .collect(Collectors.joining(", "));
    }

    private String many(String[] text, byte[][] bytes) {
        List<Message> messages = messages(text, bytes);
        return joined(moving == null ? unread.recordMany(messages) : moving.recordMany(messages), Driver::recorded);
    }

    private String json() throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        Object[] results = {unread.record("u", "trade", "a"), unread.retract("u", "trade", "a")};
        for (Object result : results) {
            if (!mapper.readValue(mapper.writeValueAsString(result), result.getClass()).equals(result)) {
                return "changed: " + result;
            }
        }
        return mapper.writeValueAsString(Arrays.asList(results[0], results[1],
                unread.recordMany(Arrays.asList(new Message("u", "trade", "b"), new Message("u", "trade", 1.5)))));
    }

    private String rush(int count) throws Exception {
        List<Callable<Boolean>> tasks = IntStream.range(0, count).<Callable<Boolean>>mapToObj(
                id -> () -> WriteAttempt.of(() -> unread.record("rush", "trade", id)).asUnreadException() == null)
                .collect(Collectors.toList());
        ExecutorService threads = Executors.newFixedThreadPool(count);
        long start = System.nanoTime();
        int succeeded = 0;
        for (Future<Boolean> result : threads.invokeAll(tasks)) {
            succeeded += result.get() ? 1 : 0;
        }
        threads.shutdown();
        return succeeded + " " + (System.nanoTime() - start) / 1e9;
    }

    private int crowd(int count) throws Exception {
        List<Callable<Recorded>> tasks = new ArrayList<>();
        for (int i = 0; i < 4 * count; i++) {
            int id = i / 4;
            tasks.add(() -> unread.record("crowd" + id % 10, "trade", Integer.toString(id)));
        }
        ExecutorService threads = Executors.newFixedThreadPool(8);
        int fresh = 0;
        for (Future<Recorded> result : threads.invokeAll(tasks)) {
            fresh += result.get().isNew() ? 1 : 0;
        }
        threads.shutdown();
        return fresh;
    }

    private double time(String way, Endpoint server, int count) {
        BiConsumer<String, String> record = way.equals("ours") ? (user, id) -> unread.record(user, "trade", id)
                : way.equals("bare") ? bare(server.host, server.port) : bits(server.host, server.port);
        long start = System.nanoTime();
        for (int i = 0; i < count; i++) {
            record.accept(Integer.toString(i % 499), Long.toString(528800000000000L + i));
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
