package badges;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.unreadconsole.client.ErrorKind;
import org.unreadconsole.client.Unread;
import org.unreadconsole.client.UnreadException;

/**
 * A Spring Boot service that keeps badges in a published fleet. Each request answers with the user's badges.
 *
 * <pre>mvn spring-boot:run -Dspring-boot.run.arguments=--spring.data.redis.port=PORT</pre>
 */
@SpringBootApplication
public class Badges {
    /** Takes Spring's options. */
    public static void main(String[] arguments) {
        SpringApplication.run(Badges.class, arguments);
    }

    @Bean
    Unread unread(LettuceConnectionFactory redis) {
        return Unread.builder().lazy().timeout(Duration.ofMillis(500)).over(redis.getRequiredNativeClient());
    }

    @RestController
    static class Requests {
        private final Unread unread;

        Requests(Unread unread) {
            this.unread = unread;
        }

        @GetMapping("/{user}")
        Map<String, String> badges(@PathVariable String user) {
            Map<String, String> badges = new TreeMap<>();
            unread.counts(user).forEach((type, count) -> badges.put(type, unread.badge(count)));
            return badges;
        }

        @PostMapping("/{user}/{type}/{id}")
        Map<String, String> record(@PathVariable String user, @PathVariable String type, @PathVariable String id) {
            unread.record(user, type, id);
            return badges(user);
        }

        @DeleteMapping("/{user}/{type}/{id}")
        Map<String, String> retract(@PathVariable String user, @PathVariable String type, @PathVariable String id) {
            unread.retract(user, type, id);
            return badges(user);
        }

        @DeleteMapping("/{user}/{type}")
        Map<String, String> markRead(@PathVariable String user, @PathVariable String type) {
            unread.markRead(user, type);
            return badges(user);
        }

        @ExceptionHandler
        ResponseEntity<UnreadException> failed(UnreadException error) {
            return ResponseEntity.status(error.kind() == ErrorKind.INVALID_INPUT ? 400 : 503).body(error);
        }
    }
}
