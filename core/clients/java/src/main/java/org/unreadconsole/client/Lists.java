package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The calls on users' lists. A time is as {@link Message#timeOf} gives it. */
final class Lists {
    private Lists() {}

    /** One call for one list. Gives that list's reply. A write's last argument is its time. */
    static Object ask(Fleet fleet, Script script, Object user, Object type, String... more) {
        String name = Bytes.ofName(user);
        String known = fleet.settings.type(Bytes.ofName(type));
        int shard = fleet.place(script, name);
        Map<Integer, Set<String>> list = Collections.singletonMap(shard, Collections.singleton(known));
        long began = System.nanoTime();
        if (script == Script.RECORD) {
            fleet.prepare(list);
        }
        Call call = fleet.emptyCall(script, shard);
        call.keys.addAll(fleet.settings.keys(name, known));
        call.arguments.add(known);
        Collections.addAll(call.arguments, more);
        boolean dated = script.writes && !more[more.length - 1].isEmpty();
        List<Call> calls = Collections.singletonList(call);
        Object reply = fleet.runLists(calls, dated).get(0).replyOf(0);
        fleet.meter.noteCall(began);
        fleet.meter.noteReply(script, shard, known, reply);
        if (fleet.register != null && gotKeys(reply)) {
            fleet.register.note(list);
        }
        return Call.value(reply);
    }

    private static boolean gotKeys(Object reply) {
        return reply instanceof List && ((List<?>) reply).contains("keys");
    }

    static <T> List<Result<T>> writeMany(Fleet fleet, Script script, List<Message> given, Function<Object, T> valueOf) {
        List<Message> messages = new ArrayList<>(given);
        List<Result<T>> results = new ArrayList<>(messages.size());
        Map<Integer, Set<String>> types = new HashMap<>();
        for (Message message : messages) {
            try {
                require(message != null, "a message is null");
                fleet.settings.id(message.id);
                String type = fleet.settings.type(message.type);
                types.computeIfAbsent(fleet.place(script, message.user), shard -> new HashSet<>()).add(type);
                results.add(null);
            } catch (UnreadException e) {
                results.add(new Result<>(null, e));
            }
        }
        long began = System.nanoTime();
        if (script == Script.RECORD) {
            fleet.prepare(types);
        }
        Batch batch = new Batch(fleet, script);
        boolean dated = false;
        for (int i = 0; i < messages.size(); i++) {
            Message one = messages.get(i);
            if (results.get(i) == null) {
                batch.add(i, 0, one.user, Collections.singletonList(one.type), fleet.settings.id(one.id), one.time);
                dated |= !one.time.isEmpty();
            }
        }
        batch.run(dated);
        if (!types.isEmpty()) {
            fleet.meter.noteCall(began);
        }
        types.clear();
        batch.eachReply((i, shard, reply) -> {
            fleet.meter.noteReply(script, shard, messages.get(i).type, reply);
            results.set(i, reply instanceof UnreadException ? new Result<>(null, (UnreadException) reply)
                    : new Result<>(valueOf.apply(reply), null));
            if (gotKeys(reply)) {
                types.computeIfAbsent(shard, none -> new HashSet<>()).add(messages.get(i).type);
            }
        });
        if (fleet.register != null) {
            fleet.register.note(types);
        }
        return results;
    }

    static List<Result<Map<String, Long>>> countsMany(Fleet fleet, List<?> users) {
        List<Result<Map<String, Long>>> results = new ArrayList<>();
        Map<Integer, UnreadException> failedShards = new HashMap<>();
        List<Question> unanswered = new ArrayList<>();
        Map<Integer, Integer> shards = new HashMap<>();
        long began = System.nanoTime();
        for (Object user : users) {
            String name = Bytes.ofName(user);
            int shard = -1;
            try {
                shard = fleet.place(Script.COUNTS, name);
                shards.put(results.size(), shard);
                Call.value(failedShards.get(shard));
                for (List<String> part : partsOf(typesOf(fleet, shard, name, fleet.register != null))) {
                    unanswered.add(new Question(results.size(), name, part));
                }
                results.add(new Result<>(new TreeMap<>(), null));
            } catch (UnreadException e) {
                failedShards.put(shard, e);
                results.add(new Result<>(null, e));
            }
        }
        while (!unanswered.isEmpty()) {
            unanswered = askForCounts(fleet, unanswered, results);
        }
        if (!shards.isEmpty()) {
            fleet.meter.noteCall(began);
        }
        shards.forEach((owner, shard) -> fleet.meter.noteReply(Script.COUNTS, shard, "", results.get(owner).error()));
        return results;
    }

    /** Some types of the user who has that place in the results. */
    private static final class Question {
        final int owner;
        final String user;
        final List<String> types;

        Question(int owner, String user, List<String> types) {
            this.owner = owner;
            this.user = user;
            this.types = types;
        }
    }

    /** Gives the questions that the script had no time for, after users with thousands of types. */
    private static List<Question> askForCounts(
            Fleet fleet, List<Question> asked, List<Result<Map<String, Long>>> results) {
        // The script would take two parts of one user that follow each other for one.
        Map<String, Integer> parts = new HashMap<>();
        Batch batch = new Batch(fleet, Script.COUNTS);
        for (int number = 0; number < asked.size(); number++) {
            Question question = asked.get(number);
            batch.add(number, parts.merge(question.user, 1, Integer::sum), question.user, question.types);
        }
        batch.run(false);
        List<Question> left = new ArrayList<>();
        batch.eachReply((number, shard, reply) -> {
            int owner = asked.get(number).owner;
            if (reply instanceof Long) {
                left.add(asked.get(number));
                return;
            }
            if (reply instanceof UnreadException) {
                results.set(owner, new Result<>(null, (UnreadException) reply));
            }
            for (int i = 0; results.get(owner).ok() && i < ((List<?>) reply).size(); i += 2) {
                String type = Bytes.text((String) ((List<?>) reply).get(i));
                results.get(owner).value().merge(type, (Long) ((List<?>) reply).get(i + 1), Math::max);
            }
        });
        return left;
    }

    /** A write to all of the user's lists. Gives each list's reply. */
    static List<?> writeUser(Fleet fleet, Script script, Object user, String... time) {
        String name = Bytes.ofName(user);
        int shard = fleet.place(script, name);
        long began = System.nanoTime();
        Object replies;
        try {
            replies = askOfTypes(fleet, script, name, typesOf(fleet, shard, name, true), time);
        } catch (UnreadException e) {
            replies = e;
        }
        fleet.meter.noteCall(began);
        fleet.meter.noteReply(script, shard, "", replies);
        return (List<?>) Call.value(replies);
    }

    private static List<List<String>> partsOf(List<String> types) {
        List<List<String>> parts = new ArrayList<>();
        for (int first = 0; first < types.size(); first += Settings.MOST_TYPES + 1) {
            parts.add(types.subList(first, Math.min(types.size(), first + Settings.MOST_TYPES + 1)));
        }
        return parts;
    }

    private static List<?> askOfTypes(Fleet fleet, Script script, String user, List<String> types, String... time) {
        Batch batch = new Batch(fleet, script);
        partsOf(types).forEach(part -> batch.add(0, 0, user, part, time));
        return batch.run(time.length > 0 && !time[0].isEmpty()).stream().flatMap(call -> call.list().stream())
                .map(Call::value).collect(Collectors.toList());
    }

    /** Those under which the user may have a list with keys of its own; and perhaps "", for those in the user's key. */
    private static List<String> typesOf(Fleet fleet, int shard, String user, boolean withOthers) {
        List<String> types = fleet.register == null ? new ArrayList<>(fleet.settings.types)
                : fleet.register.of(shard, fleet.retryMillis());
        if (types.size() > Settings.MOST_TYPES) {
            List<?> keys = askOfTypes(fleet, Script.HAS_KEYS, user, types);
            types = IntStream.range(0, keys.size()).filter(i -> (Long) keys.get(i) > 0).mapToObj(types::get)
                    .collect(Collectors.toCollection(ArrayList::new));
        }
        if (withOthers) {
            types.add("");
        }
        return types;
    }

    static Recorded recorded(Object reply) {
        if (reply instanceof Long) {
            return new Recorded((Long) reply > 0, Math.abs((Long) reply));
        }
        long state = (Long) ((List<?>) reply).get(0);
        return new Recorded(state == 1, (Long) ((List<?>) reply).get(1), state == -1, state < 0);
    }

    static Retracted retracted(Object reply) {
        return new Retracted((Long) ((List<?>) reply).get(0) == 1, (Long) ((List<?>) reply).get(1));
    }
}
