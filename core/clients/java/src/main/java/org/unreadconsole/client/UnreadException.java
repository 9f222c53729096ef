package org.unreadconsole.client;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;

/** Every failure of this client. */
@JsonIgnoreProperties({"cause", "stackTrace", "suppressed", "localizedMessage"})
public final class UnreadException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Map<String, ErrorKind> KINDS = new HashMap<>();
    /** An error inside a script may come wrapped in other words. */
    private static final String[][] CODES_OF_WORDS = {
        {"OOM command not allowed", "OOM"},
        {"can't run this command", "NOPERM"},
        {"can't access at least one of the keys", "NOPERM"},
        {"ACL failure", "NOPERM"},
        {"unknown command", "NOPERM"},
        {"without any password configured", "WRONGPASS"},
        {"write against a read only", "READONLY"},
    };

    static {
        define(ErrorKind.INVALID_INPUT, "BADARG");
        define(ErrorKind.CLOCK_AHEAD, "CLOCKAHEAD");
        define(ErrorKind.DAMAGED, "DAMAGED");
        define(ErrorKind.WRONG_TYPE, "WRONGTYPE");
        define(ErrorKind.OUT_OF_MEMORY, "OOM");
        define(ErrorKind.DENIED, "NOPERM");
        define(ErrorKind.MISMATCH, "MISMATCH");
        define(ErrorKind.UNSUPPORTED, "UNSUPPORTED CROSSSLOT");
        define(ErrorKind.AUTH, "NOAUTH WRONGPASS DENIED");
        define(ErrorKind.UNREACHABLE, "LOADING BUSY MASTERDOWN CLUSTERDOWN TRYAGAIN MOVED ASK READONLY");
    }

    /** Its address, or "" if no server had a part in the failure. */
    final String server;

    private final ErrorKind kind;
    private final String code;

    private UnreadException(ErrorKind kind, String server, String message, String code, Throwable cause) {
        super(server.isEmpty() ? message : server + ": " + message, cause);
        this.server = server;
        this.kind = kind;
        this.code = code;
    }

    /** For a service's tests, and for its own code in {@link Moving.OwnCode}. */
    public UnreadException(ErrorKind kind, String message) {
        this(kind, "", message, "", null);
    }

    /** Tells what went wrong, and so whether anything may have changed. */
    public ErrorKind kind() {
        return kind;
    }

    /** As {@link #kind}. */
    public ErrorKind getKind() {
        return kind;
    }

    private static void define(ErrorKind kind, String codes) {
        for (String code : codes.split(" ")) {
            KINDS.put(code, kind);
        }
    }

    /** Whether the reply is the server's refusal with one of those first words. "" is for no reply at all. */
    static boolean hasCode(Object reply, String... codes) {
        for (String code : codes) {
            if (reply instanceof UnreadException && ((UnreadException) reply).code.equals(code)) {
                return true;
            }
        }
        return false;
    }

    static boolean hasKind(Object reply, ErrorKind kind) {
        return reply instanceof UnreadException && ((UnreadException) reply).kind == kind;
    }

    static void require(boolean holds, String complaint) {
        require(holds, complaint, ErrorKind.INVALID_INPUT);
    }

    static void require(boolean holds, String complaint, ErrorKind kind) {
        if (!holds) {
            throw new UnreadException(kind, complaint);
        }
    }

    private static String codeOf(String reply) {
        String code = reply.split(" ", 2)[0];
        for (String[] words : CODES_OF_WORDS) {
            code = !KINDS.containsKey(code) && reply.contains(words[0]) ? words[1] : code;
        }
        return code;
    }

    static UnreadException fromReply(String reply, String address) {
        String code = codeOf(reply);
        return new UnreadException(KINDS.getOrDefault(code, ErrorKind.SERVER), address, reply, code, null);
    }

    /** For what a library has thrown instead of giving a reply. */
    static UnreadException fromFailure(Throwable failure, String address, boolean writeWasSent) {
        String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
        if (writeWasSent) {
            message += "; the write may have been applied";
            return new UnreadException(ErrorKind.OUTCOME_UNKNOWN, address, message, "", failure);
        }
        for (Throwable cause = failure; cause != null; cause = causeOf(cause)) {
            if (cause instanceof SSLHandshakeException) {
                return new UnreadException(ErrorKind.AUTH, address, cause.getMessage(), "", failure);
            } else if (KINDS.containsKey(codeOf(String.valueOf(cause.getMessage())))) {
                return fromReply(cause.getMessage(), address);
            }
        }
        return new UnreadException(ErrorKind.UNREACHABLE, address, message, "", failure);
    }

    /** The JDK, Jedis, Lettuce and Netty each have classes of their own for a timeout. */
    boolean isTimeout() {
        for (Throwable cause = this; cause != null; cause = causeOf(cause)) {
            if (cause.getClass().getSimpleName().endsWith("TimeoutException")) {
                return true;
            }
        }
        return false;
    }

    /** Jedis gives the reason for a failed connection as a suppressed exception. */
    private static Throwable causeOf(Throwable failure) {
        Throwable[] others = failure.getSuppressed();
        return failure.getCause() == null && others.length > 0 ? others[0] : failure.getCause();
    }
}
