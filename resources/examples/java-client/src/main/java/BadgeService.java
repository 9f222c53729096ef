import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;
import org.unreadconsole.client.ErrorKind;
import org.unreadconsole.client.Unread;
import org.unreadconsole.client.UnreadException;

/**
 * A small service that keeps badges with the Java client.
 *
 * <pre>
 * mvn compile exec:java -Dexec.args="FLEET_FILE PORT"
 *
 * curl -X POST   127.0.0.1:PORT/42/trade/order-1001    a message
 * curl -X DELETE 127.0.0.1:PORT/42/trade/order-1001    it is recalled
 * curl -X DELETE 127.0.0.1:PORT/42/trade               the user reads
 * curl           127.0.0.1:PORT/42                     each answers with the user's badges
 * </pre>
 */
public final class BadgeService {
    private BadgeService() {}

    /** Takes the fleet file and the port. */
    public static void main(String[] arguments) throws IOException {
        Unread unread = Unread.builder().lazy().fromFleetFile(arguments[0]);
        Runtime.getRuntime().addShutdownHook(new Thread(unread::close));
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[1])), 0);
        server.createContext("/", request -> answer(unread, request));
        server.setExecutor(Executors.newFixedThreadPool(8));
        server.start();
    }

    private static void answer(Unread unread, HttpExchange request) throws IOException {
        String[] names = request.getRequestURI().getPath().substring(1).split("/", 3);
        String method = request.getRequestMethod();
        StringBuilder body = new StringBuilder();
        int status = 200;
        try {
            if (method.equals("POST") && names.length == 3) {
                unread.record(names[0], names[1], names[2]);
            } else if (method.equals("DELETE") && names.length == 3) {
                unread.retract(names[0], names[1], names[2]);
            } else if (method.equals("DELETE") && names.length == 2) {
                unread.markRead(names[0], names[1]);
            }
            unread.counts(names[0]).forEach((type, count) -> body.append(type + " " + unread.badge(count) + "\n"));
        } catch (UnreadException e) {
            status = e.kind() == ErrorKind.INVALID_INPUT ? 400 : 503;
            body.append(e.getMessage() + "\n");
        }
        request.sendResponseHeaders(status, 0);
        request.getResponseBody().write(body.toString().getBytes(StandardCharsets.UTF_8));
        request.close();
    }
}
