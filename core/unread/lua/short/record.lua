-- Records the usual messages that short/timed.lua has left, and returns if that is all of them. Otherwise `answered`
-- has false for the others.
-- The loop calls few functions, since building one costs as much as thirty plain operations.

--#include short/timed.lua
--#include short/keys.lua

if firstKind and usualCall then
  local KEYS, ARGV, try = KEYS, ARGV, redis.pcall
  -- Once a message is left to the general path, so are its user's later ones, which keeps them in order.
  local usersLeft, wholeLife
  for number = 1, messages do
    local keys, last = 5 * number - 5, SETTINGS + 3 * number
    -- A break with none of these set gives up. So does a first write that fails, since it has changed nothing.
    local state, count, failure, ownKeys
    repeat
      if answered and answered[number] then
        state, count = answered[number][1], answered[number][2]
        break
      end
      local type, id, time = ARGV[last - 2], ARGV[last - 1], ARGV[last]
      local at = time == '' and now or tonumber(time)
      if id == '' or #id > 1024 or type == '' or #type > 128 or not (at and at > now - retention and at > 0) or
        (usersLeft and usersLeft[KEYS[keys + 4]]) then
        break
      elseif at > now then
        at = now
      end
      local sound, size, counter, filter, value, dayLength, bodyAt, after, latest, earliest =
        pcall(readList, keys, type, firstKind, '1036')
      local scheme = sound and (bodyAt and 'packed' or filter and 'bloom' or
        size and (counter and 'set-counter' or 'set') or
        not counter and defaultScheme ~= 'timed' and (try('GET', KEYS[keys + 5]) or defaultScheme))
      if scheme == 'packed' then
        --#include short/packed.lua
        break
      elseif scheme ~= 'bloom' and scheme ~= 'set' and scheme ~= 'set-counter' then
        break
      end

      ownKeys = defaultScheme == 'timed' and 'keys' or nil
      local idsKey, ttl = KEYS[keys + (scheme == 'bloom' and 2 or 1)]
      if time == '' and renews then
        wholeLife = wholeLife or string.format('%d', retention)
        ttl = wholeLife
      else
        local life, left = retention - (now - at), tonumber(try('PTTL', counter and KEYS[keys + 3] or idsKey))
        if not left then
          break
        end
        ttl = string.format('%d', left >= 0 and (left > life or not renews) and math.max(left, 1) or life)
      end
      if scheme == 'bloom' then
        --#include short/bloom.lua
      else
        local added = try('SADD', idsKey, id)
        if added ~= 1 then
          state, count = added == 0 and 0, counter or size
          break
        end
        local renewed = try('PEXPIRE', idsKey, ttl)
        if renewed ~= 1 or scheme == 'set' then
          state, count, failure = 1, (size or 0) + 1, renewed ~= 1 and renewed
          break
        end
      end
      state, count = 1, (counter or 0) + 1
      local written = try('SET', KEYS[keys + 3], string.format('%d', count), 'PX', ttl)
      failure = written.err and written
    until true

    if messages == 1 and SETTINGS == 1 and state and not failure and not ownKeys then
      return state == 1 and count or -count
    end
    answered = answered or {}
    answered[number] = failure or state and { state, count, ownKeys } or false
    if not state then
      usersLeft = usersLeft or {}
      usersLeft[KEYS[keys + 4]] = true
    elseif number == messages and not usersLeft then
      return answered
    end
  end
end
