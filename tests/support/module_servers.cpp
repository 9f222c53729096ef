#include "support/module_servers.h"

#include "ops/support/child_process.h"
#include "redis/info.h"

#include <QProcess>

#include <dlfcn.h>

namespace unread::test {

QByteArray sanitizerRuntime() {
    Dl_info library{};
    const void* function = dlsym(RTLD_DEFAULT, "__asan_init");
    return function != nullptr && dladdr(function, &library) != 0 ? library.dli_fname : "";
}

QStringList allowingModules() {
    // Redis 6.2 always allows them, and does not know the setting.
    static const bool hasSetting = [] {
        QProcess server;
        server.start(ops::redisServerProgram(), {"--version"});
        server.waitForFinished();
        return !server.readAll().contains(" v=6.");
    }();
    return hasSetting ? QStringList{"--enable-module-command", "yes"} : QStringList();
}

std::int64_t callsOf(redis::Node& node, std::string_view command) {
    return redis::Info(node.call({"INFO", "commandstats"}).text()).calls(command);
}

} // namespace unread::test
