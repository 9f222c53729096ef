#include "unread/servers/module_finder.h"

#include "unread/schemes/scripts.h"

#include <set>

namespace unread {
namespace {

constexpr std::chrono::seconds betweenModuleQuestions{2};

/// A proxy passes the script on to a server that has the module, but not the module's own commands.
bool takesModuleCommands(redis::Node& node, std::string_view key) {
    const auto taken = attempt([&] { return !node.isProxy() && node.call({"UR.COUNT", "1", key}).isNil(); });
    return taken.ok() && taken.value();
}

void addQuestion(ModuleFinder::Questions& questions, const ModuleFinder::Target& target) {
    questions.targets.push_back(target);
    questions.requests.push_back({target.route, {scripts().hasModule, 1}});
    questions.requests.back().command.add(target.key);
}

} // namespace

redis::Node* ModuleFinder::nodeOf(const redis::Route& route) {
    const auto node = attempt([&] { return &client_.node(route); });
    return node.ok() ? node.value() : nullptr;
}

std::vector<bool> ModuleFinder::find(std::span<const Target> targets, Questions& due) {
    std::vector<redis::Node*> nodes;
    nodes.reserve(targets.size());
    for (const Target& target : targets) {
        nodes.push_back(target.key.empty() ? nullptr : nodeOf(target.route));
    }
    Questions first;
    std::set<redis::Node*> unknown;
    std::unique_lock lock(mutex_);
    const auto now = SteadyClock::now();
    for (std::size_t i = 0; i < targets.size(); ++i) {
        auto& asked = servers_[nodes[i]].asked;
        if (nodes[i] == nullptr) {
            continue;
        }
        if (!asked && unknown.insert(nodes[i]).second) {
            addQuestion(first, targets[i]);
        } else if (asked && asked <= now - betweenModuleQuestions) {
            addQuestion(due, targets[i]);
            asked = now;
        }
    }
    // Another thread that comes before the first answer asks too, or it would take the server for one without.
    if (!unknown.empty()) {
        lock.unlock();
        takeAnswers(first, client_.run(first.requests, Millis(0)));
        lock.lock();
        for (redis::Node* node : unknown) {
            servers_[node].asked = now;
        }
    }
    std::vector<bool> loaded;
    loaded.reserve(nodes.size());
    for (redis::Node* node : nodes) {
        loaded.push_back(servers_[node].loaded);
    }
    return loaded;
}

void ModuleFinder::takeAnswers(const Questions& asked, std::span<const Result<redis::Reply>> replies) {
    for (std::size_t i = 0; i < replies.size(); ++i) {
        redis::Node* node = nodeOf(asked.targets[i].route);
        if (node == nullptr || !replies[i].ok()) {
            continue;
        }
        std::unique_lock lock(mutex_);
        bool loaded = replies[i].value().number == 1;
        if (loaded && !servers_[node].loaded) {
            lock.unlock();
            loaded = takesModuleCommands(*node, asked.targets[i].key);
            lock.lock();
        }
        servers_[node].loaded = loaded;
    }
}

void ModuleFinder::forget(const redis::Route& route) {
    redis::Node* node = nodeOf(route);
    const std::lock_guard lock(mutex_);
    servers_[node].loaded = false;
}

} // namespace unread
