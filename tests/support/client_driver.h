#pragma once

#include "fleetfile/fleet_spec.h"

#include <QProcess>

#include <memory>

namespace unread::test {

/// The last is Lettuce beside a service's own code on ShardedJedis.
enum class ClientKind : std::uint8_t { Cpp, Python, Asyncio, Jedis, Lettuce, ShardedJedis };
inline constexpr EnumNames<ClientKind, 5> clientKindNames{"client", {"c++", "python", "asyncio", "jedis", "lettuce"}};
inline constexpr std::array otherLanguages{ClientKind::Python, ClientKind::Asyncio, ClientKind::Jedis,
                                           ClientKind::Lettuce};

/// One of the clients, asked in lines of text. `tests/data/conformance.txt` has the usual requests. The others:
///
///     open PATH                  a fleet file
///     lazy PATH [OLD]            the same, connecting at the first call; with OLD, a move from that fleet
///     hasty MODE ADDRESS         like `over`, with a timeout of 300 ms
///     batch COUNT                one batch of messages to that many users; gives how many were new
///     rush COUNT                 that many callers record at once; gives how many succeeded, and the seconds
///     uuid                       records with a UUID and a number for names
///     json                       in Java, what Jackson writes of results, once they have been read back
///     stop MILLISECONDS          in Lettuce, closes that long after the service's client; gives the seconds it took
///     over MODE ADDRESS...       the service's own connections; MODE is `connection`, `client`, `cluster` or
///                                `sentinel`, whose primary is `push`
///     moving OLD NEW             two fleet files; OLD may be `own:` and the addresses of the service's own code
///     phase                      gives that of the move, and the writes that were missed
///     stats                      gives the six totals, and how many calls were timed
///     close
///     crowd COUNT                many threads record that many ids, each four times; gives how many were new
///     time WAY ADDRESS COUNT     gives the seconds for that many messages; WAY is `ours`, `bare` or `bits`
///     fork SECONDS USER TYPE ID  in blocking Python, a child process records after that long
///     handling REQUEST           in Python, while the service handles an error of its own
///     odd                        in Python, records with enums and with things that are no message
///
/// A failure is its kind, " | " and its message.
class ClientDriver {
public:
    ClientDriver() = default;
    ClientDriver(const ClientDriver&) = delete;
    ClientDriver& operator=(const ClientDriver&) = delete;
    virtual ~ClientDriver() = default;

    /// For the thread that calls this.
    [[nodiscard]] static std::unique_ptr<ClientDriver> start(ClientKind kind);

    virtual std::string ask(const std::string& request) = 0;
    /// Opens the fleet through a file.
    std::string open(const FleetSpec& spec);
    std::string openText(std::string_view fleetFile);
};

/// A client in a process of its own, which can be paused or killed.
class ClientProcess : public ClientDriver {
public:
    explicit ClientProcess(ClientKind kind);
    ClientProcess(const ClientProcess&) = delete;
    ClientProcess& operator=(const ClientProcess&) = delete;
    /// Kills it.
    ~ClientProcess() override;

    std::string ask(const std::string& request) override;
    // The two halves of ask().
    void send(const std::string& request);
    std::string receive();
    void signal(int number);
    /// What it has written to its standard error since this was last called.
    std::string complaints();

private:
    QProcess process_;
    std::string request_;
};

/// With this as its only argument, a test program is the C++ client's process.
inline constexpr const char* driverArgument = "--client-driver";
int answerStandardInput();

/// The folder in which `./dev` has built them.
[[nodiscard]] QString builtClients();
/// The program and its first arguments, for running a Python file or a Java class with that client at hand.
[[nodiscard]] QStringList commandFor(ClientKind kind);

} // namespace unread::test
