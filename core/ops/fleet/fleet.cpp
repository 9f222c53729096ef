#include "ops/fleet/fleet.h"

#include "words/common.h"

namespace unread::ops {

redis::Node& Fleet::instance(std::string_view address) {
    if (const auto former = resolution_.formerAddresses.find(address); former != resolution_.formerAddresses.end()) {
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
    throw Error(ErrorKind::InvalidInput,
                typed.ok() ? WORDING("noSuchInstance", "the fleet has no instance %1; its instances are: %2")(
                                 inQuotes(typed.value()), names)
                           : WORDING("noInstanceOfThatName",
                                     "the fleet has no instance of that name; its instances are: %1")(names));
}

} // namespace unread::ops
