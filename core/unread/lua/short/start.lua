-- The start of the short paths. On every call a script builds each function that it includes, which costs more than
-- recording a message does. So record.lua, count.lua and counts.lua first try the usual cases with the code of this
-- folder, and reach lib/list.lua only if that gives up. A short path reports no fault in its input or in stored data:
-- it gives up before it writes, and the general path finds the fault. short_path_test holds the two to each other.

--#include lib/arguments.lua
--#include lib/packed_format.lua

-- The default scheme's first key in the round of packed value (0), set, counter and filter (3). False if the call is
-- not for whole lists, or names no scheme.
local firstKind = letters == 'sbcpn' and (defaultScheme == 'packed' and 0 or
  (defaultScheme == 'bloom' or defaultScheme == 'timed') and 2 or
  (defaultScheme == 'set' or defaultScheme == 'set-counter') and 1)
