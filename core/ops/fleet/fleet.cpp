#include "ops/fleet/fleet.h"

#include "words/fleet.h"

namespace unread::ops {

redis::Node& Fleet::instance(std::string_view address) {
    if (const auto former = opening_.formerAddresses.find(address); former != opening_.formerAddresses.end()) {
        address = former->second;
    }
    const auto typed = attempt([&] { return redis::parseUrl(address).label(); });
    std::vector<std::string> known;
    for (const StoreKind store : keyspace().stores()) {
        const auto topology = keyspace().client(store).topology();
        for (const redis::Instance& instance : topology->instances) {
            const std::string& name = instance.node->address();
            if (name == address || (typed.ok() && name == typed.value())) {
                return *instance.node;
            }
            known.push_back(name);
        }
    }
    const Phrase names = words::joined(known, words::comma);
    throw Error(ErrorKind::InvalidInput, typed.ok() ? words::noSuchInstance(inQuotes(typed.value()), names)
                                                    : words::noInstanceOfThatName(names));
}

} // namespace unread::ops
