package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.hasKind;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Uses the server module where it is loaded, and the scripts for whatever it leaves. Thread-safe. */
final class ServerModule {
    /** That many keys reach every node of a cluster. */
    private static final int SPREAD_KEYS = 512;

    private final Servers servers;
    private final Set<String> loaded = ConcurrentHashMap.newKeySet();
    private final Map<String, Integer> hangUps = new ConcurrentHashMap<>();

    ServerModule(Servers servers) {
        this.servers = servers;
    }

    /** Finds out which servers of those shards have it. It is used on no others. */
    void look(List<Integer> shards) {
        Map<String, Call> questions = new HashMap<>();
        for (int shard : shards) {
            for (int key = servers.failsOver(shard) ? SPREAD_KEYS : 1; key > 0; key--) {
                Call question = new Call(shard, Script.HAS_MODULE, "ur:{" + key + "}", Collections.emptyList());
                questions.put(servers.placeOf(question), question);
            }
        }
        servers.run(new ArrayList<>(questions.values()), 0);
        questions.values().removeIf(question -> !Long.valueOf(1).equals(question.reply));
        loaded.retainAll(questions.keySet());
        questions.forEach((place, question) -> {
            // A proxy passes that script on, but may hang up on the module's own commands. It is tried twice.
            if (!loaded.contains(place) && hangUps.getOrDefault(place, 0) < 2) {
                Call trial = new Call(question.shard, Script.COUNT, question.keys, question.arguments);
                trial.byModule = true;
                servers.run(Collections.singletonList(trial), 0);
                boolean hungUp = hasKind(trial.reply, ErrorKind.UNREACHABLE);
                hangUps.put(place, hungUp ? hangUps.getOrDefault(place, 0) + 1 : 0);
                if (trial.reply == null) {
                    loaded.add(place);
                }
            }
        });
    }

    /** Gives calls of a list script their replies. The module answers null for a call or a list that it leaves. */
    void run(List<Call> calls, Consumer<List<Call>> runAll) {
        for (Call call : calls) {
            call.byModule = !loaded.isEmpty() && call.script.isInModule() && loaded.contains(servers.placeOf(call));
        }
        runAll.accept(calls);
        List<Call> first = new ArrayList<>();
        List<Call> again = new ArrayList<>();
        for (Call call : calls) {
            if (call.byModule && hasKind(call.reply, ErrorKind.DENIED)) {
                loaded.remove(servers.placeOf(call));
            }
            // A full server refuses more of the module's calls than of the scripts'.
            if (call.byModule && (call.reply == null || call.reply instanceof List && call.list().contains(null)
                    || hasKind(call.reply, ErrorKind.DENIED) || hasKind(call.reply, ErrorKind.OUT_OF_MEMORY))) {
                first.add(call);
                again.add(restOf(call));
            }
        }
        if (!again.isEmpty()) {
            runAll.accept(again);
        }
        for (int i = 0; i < again.size(); i++) {
            first.get(i).reply = joined(first.get(i), again.get(i));
        }
    }

    /** The script's call for what the module has left. A message has five keys, and three arguments. */
    private static Call restOf(Call call) {
        if (!(call.reply instanceof List)) {
            return new Call(call.shard, call.script, call.keys, call.arguments);
        }
        Call rest = new Call(call.shard, call.script, Collections.emptyList(), call.arguments.subList(0, 1));
        for (int i = 0; i < call.list().size(); i++) {
            if (call.replyOf(i) == null) {
                rest.keys.addAll(call.keys.subList(5 * i, 5 * i + 5));
                rest.arguments.addAll(call.arguments.subList(3 * i + 1, 3 * i + 4));
            }
        }
        return rest;
    }

    private static Object joined(Call first, Call rest) {
        if (!(first.reply instanceof List)) {
            return rest.reply;
        }
        List<Object> replies = new ArrayList<>();
        int taken = 0;
        for (Object reply : first.list()) {
            replies.add(reply != null ? reply : rest.replyOf(taken++));
        }
        return replies;
    }
}
