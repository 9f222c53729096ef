#pragma once

#include "support/test_fleet.h"

namespace unread::test {

/// A few users of a service, and a model of what each should see. Checks throw std::runtime_error.
class Audience {
public:
    /// Gives each user a list of the type trade. With `big`, two have a set that is saved in pages.
    Audience(Store& store, bool big);

    /// Some read and get as many new messages as they had, one only reads, one gets a message, and the idle do nothing.
    /// Some of the first do so only once, and then stay as a resumed job leaves them.
    void act(Store& store);
    /// From now on, every write also goes to this store, or with null no longer does.
    void alsoWriteTo(Store* store) { second_ = store; }
    /// Tells the model of what a job does.
    void noteRead(const std::string& user);
    void noteMessages(const std::string& user, std::int64_t count);

    /// Every badge is the model's, and no list remembers an id that was read.
    void verify(Store& store) const;
    /// The lists of the idle users, with scheme, count, size and how many of their first ids they remember.
    [[nodiscard]] std::string idleLists(Store& store) const;

private:
    struct Inbox {
        std::int64_t first = 0; ///< The number of its first id.
        std::int64_t count = 0;
        std::vector<std::int64_t> read{}; ///< Some ids that were read.
    };

    void receive(Store& store, const std::string& user, std::int64_t count);

    std::map<std::string, Inbox> inboxes_;
    Store* second_ = nullptr;
};

} // namespace unread::test
