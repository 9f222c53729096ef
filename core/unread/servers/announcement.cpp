#include "unread/servers/announcement.h"

namespace unread {

std::string encodeAnnouncement(const Announcement& announcement) {
    const Following& following = announcement.following;
    Fields fields{{"token", announcement.token},
                  {"host", announcement.host},
                  {"client", announcement.client},
                  {"phase", following.phase}};
    if (!following.phase.empty()) {
        fields.insert({{"follower", following.id},
                       {"seen", std::to_string(unixMillis(following.seen))},
                       {"missed", std::to_string(following.faults.allMissed())},
                       {"missed_old", std::to_string(following.faults.missed.old)},
                       {"unsure", std::to_string(following.faults.unsure)}});
    }
    if (following.foreign) {
        fields["foreign"] = "yes";
    }
    if (announcement.knowsTimed) {
        fields["knows"] = "timed";
    }
    if (announcement.sendsTimes) {
        fields["times"] = "yes";
    }
    if (announcement.stats) {
        fields.merge(fieldsOf(*announcement.stats));
    }
    return fieldsText(std::move(fields), announcement.settings, announcement.place);
}

std::optional<StoredAnnouncement> decodeAnnouncement(std::string member) {
    const auto words = split(member, ' ');
    const auto ends = words.size() > 2 && words[0] == "1" ? parseNumber<std::int64_t>(words[1]) : std::nullopt;
    Fields fields = fieldsIn(member);
    const auto settings = attempt([&] { return settingsIn(fields); });
    if (!ends || !settings.ok()) {
        return std::nullopt;
    }
    const auto number = [&](const char* name) { return parseNumber<std::int64_t>(fields[name]); };
    const std::int64_t missed = number("missed").value_or(0);
    const std::int64_t onOld = number("missed_old").value_or(fields["phase"] == "switched" ? missed : 0);
    const Following following{fields["follower"],
                              fields["phase"],
                              Timestamp(Millis(number("seen").value_or(0))),
                              {{onOld, missed - onOld}, number("unsure").value_or(0)},
                              fields.contains("foreign")};
    return StoredAnnouncement{{fields["token"], fields["host"], fields["client"], settings.value(), placeIn(fields),
                               following, fields["knows"] == "timed", fields.contains("times"), statsIn(fields)},
                              Timestamp(Millis(*ends)),
                              fields.contains("left"),
                              std::move(member)};
}

} // namespace unread
