#pragma once

#include "words/phrase.h"

namespace unread::words {

/// A script's complaint as a phrase, so that it can be translated. Text that is none of them stays verbatim.
[[nodiscard]] Phrase fromScript(std::string_view text);

} // namespace unread::words
