package org.unreadconsole.client;

import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.protocol.AsyncCommand;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.lettuce.core.protocol.ProtocolKeyword;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A command that reaches a server at most once. After a reconnect Lettuce writes every unanswered command again, and a
 * mark read that runs twice drops newer messages. This one is then written as a PING.
 */
final class LettuceCommand extends AsyncCommand<byte[], byte[], Object> {
    private final Output output;
    private volatile boolean replaced;

    LettuceCommand(Call call, String address) {
        this(call, new Output(address));
    }

    private LettuceCommand(Call call, Output output) {
        super(new Command<>(
                call.byModule ? ModuleCommand.valueOf(call.script.name()) : CommandType.valueOf(call.name()),
                output, arguments(call)));
        this.output = output;
    }

    private static CommandArgs<byte[], byte[]> arguments(Call call) {
        CommandArgs<byte[], byte[]> arguments = new CommandArgs<>(ByteArrayCodec.INSTANCE);
        byte[][] words = call.words();
        for (int i = 0; i < words.length; i++) {
            if (i == call.firstKeyAt()) {
                arguments.addKey(words[i]); // A cluster routes by it.
            } else {
                arguments.add(words[i]);
            }
        }
        return arguments;
    }

    @Override
    public void encode(ByteBuf out) {
        if (output.mayBeSent.getAndSet(false)) {
            super.encode(out);
        } else {
            replaced = true;
            out.writeBytes(Bytes.array("*1\r\n$4\r\nPING\r\n"));
        }
    }

    /** Whether the reply, if one has come, is a PING's. */
    boolean wasReplaced() {
        return replaced;
    }

    /** Sees that it is not sent from now on, and tells whether it has been. */
    boolean abandon() {
        output.abandoned = true;
        return !output.mayBeSent.getAndSet(false);
    }

    /** Only an enum fits this interface in every version of Lettuce. */
    private enum ModuleCommand implements ProtocolKeyword {
        RECORD, RETRACT, READ, COUNT, COUNTS;

        @Override
        public byte[] getBytes() {
            return Bytes.array(toString());
        }

        @Override
        public String toString() {
            return "UR." + name();
        }
    }

    /** Builds the reply. Lettuce's own outputs would fail the whole command for one list's error. */
    private static final class Output extends CommandOutput<byte[], byte[], Object> {
        private final AtomicBoolean mayBeSent = new AtomicBoolean(true);
        private final Deque<List<Object>> open = new ArrayDeque<>();
        private final Deque<Integer> sizes = new ArrayDeque<>();
        private final String address;
        private volatile boolean abandoned;

        Output(String address) {
            super(ByteArrayCodec.INSTANCE, null);
            this.address = address;
        }

        @Override
        public void set(ByteBuffer bytes) {
            add(bytes == null ? null : StandardCharsets.ISO_8859_1.decode(bytes).toString());
        }

        @Override
        public void set(long integer) {
            add(integer);
        }

        @Override
        public void setError(ByteBuffer bytes) {
            String error = StandardCharsets.UTF_8.decode(bytes).toString();
            if (!open.isEmpty()) {
                add(UnreadException.fromReply(error, address));
                return;
            }
            // A command that was redirected has not run, and a cluster connection sends it on.
            mayBeSent.set(!abandoned && (error.startsWith("MOVED ") || error.startsWith("ASK ")));
            setError(error);
        }

        @Override
        public void multi(int count) {
            if (count > 0) {
                open.push(new ArrayList<>(count));
                sizes.push(count);
            } else {
                add(new ArrayList<>());
            }
        }

        private void add(Object value) {
            if (open.isEmpty()) {
                output = value;
                return;
            }
            open.peek().add(value);
            if (open.peek().size() == sizes.peek()) {
                sizes.pop();
                add(open.pop());
            }
        }
    }
}
