-- Records the call's usual messages under the default scheme timed, and returns if that is all of them. Otherwise
-- `answered` has false for the others.
--
-- It does the work of timed.add by editing the field's text. It gives up on a pinned user, another retention, an id
-- that was retracted, a count or retraction that has ended, and an id that must start a new count as it leaves.
-- Times are doubled here, as in a stamp, with 1 added for one that is undated.

--#include short/timed_append.lua
--#include lib/timed_format.lua

local answered
if usualCall and defaultScheme == 'timed' then
  local KEYS, ARGV, try, read = KEYS, ARGV, redis.pcall, struct.unpack
  local size, layout, period, step = 8, '>I4I4', 4294967296, retention / 64 + -(retention / 64) % 1
  if retention > LONGEST_NARROW then
    size, layout, period = 9, '>I4I5', 1099511627776
  end
  -- Once a message is left to the other paths, so are its user's later ones, which keeps them in order.
  -- One message to many users has its time parsed and its id hashed once.
  local passed, usersLeft, time, at, undated, id, print = now - retention
  for number = 1, messages do
    local keys, last = 5 * number - 5, SETTINGS + 3 * number
    local key, state, count = KEYS[keys + 4]
    repeat
      local type = ARGV[last - 2]
      if ARGV[last] ~= time then
        time = ARGV[last]
        at, undated = time == '' and now or tonumber(time), time == '' and 1 or 0
      end
      if ARGV[last - 1] ~= id then
        id = ARGV[last - 1]
        print = struct.pack('>I4', tonumber(sub(redis.sha1hex(id), 1, 8), 16))
      end
      if id == '' or #id > 1024 or type == '' or #type > 128 or (usersLeft and usersLeft[key]) or
        not (at and at > passed and at <= now + FURTHEST_AHEAD and at % 1 == 0) or
        try('EXISTS', KEYS[keys + 1], KEYS[keys + 2], KEYS[keys + 3], KEYS[keys + 5]) ~= 0 then
        break
      end
      local fields = firstFields or try('HMGET', key, type, '')
      local field, forAll = fields[1] or '', fields[2]
      local format, newest, kept, marker, counts, retractions = fields[1] == false and 1, 0, retention, 0, 0, 0
      if #field > 20 then
        format, newest, kept, marker, counts, retractions = read(TIMED_HEAD, field)
      elseif #field == 12 then
        format, newest, kept = read(FIELD_HEAD, field)
        marker, field = newest, ''
      end
      if forAll then
        if (#forAll ~= 12 and #forAll ~= 21 + size) or sub(forAll, 1, 1) ~= '\1' then
          break
        end
        marker = math.max(marker, (read('>I6', forAll, #forAll == 12 and 2 or 13)))
      end
      local first = 22 + (counts + retractions) * size
      local stop = field == '' and 22 or #field + 1
      if format ~= 1 or kept ~= retention or newest > now + FURTHEST_AHEAD + step or stop < first or
        (stop - first) % size ~= 0 then
        break
      elseif marker <= passed then
        marker = 0
      end

      local top, covered, older, middle, lastCount, lastStamp = 2 * newest + 1, 2 * marker + 1, 0, ''
      if first > 22 then
        covered = marker == 0 and 2 * passed + 1 or covered
        for position = 22, 21 + (retractions > 0 and counts + 1 or counts) * size, size do
          local amount, stamp = read(layout, field, position)
          stamp = top - (top - stamp) % period
          if stamp <= covered then
            older = nil
            break
          elseif position < 22 + counts * size then
            older, lastCount, lastStamp = older + amount, amount, stamp
          end
        end
        middle = sub(field, 22, first - 1)
      end
      local oldest
      while first < stop do
        oldest = top - (top - read(size == 8 and '>I4' or '>I5', field, first + 4)) % period
        if oldest > 2 * passed + 1 then
          break
        end
        first = first + size
      end
      local held = (stop - first) / size
      if not older or held > cap or (held > 0 and oldest <= covered) then
        break
      elseif at <= marker and undated == 0 then
        state, count = -2, held + older
        break
      end

      local stamp = 2 * at + undated
      local foundAt = stop > 22 and string.find(field, print, 22, true)
      if foundAt then
        if foundAt < first or (foundAt - first) % size ~= 0 then
          break
        end
        local _, before = read(layout, field, foundAt)
        before = top - (top - before) % period
        if before % 2 > undated then
          break
        elseif before % 2 < undated or before >= stamp then
          state, count = 0, held + older
          break
        end
        field, stop, held = sub(field, 1, foundAt - 1) .. sub(field, foundAt + size), stop - size, held - 1
      elseif held == cap then
        local day = 2 * math.ceil(retention / 7)
        if not lastCount or oldest > stamp or (oldest - lastStamp) % 2 ~= 0 or
          oldest - oldest % day ~= lastStamp - lastStamp % day then
          break
        end
        local raised = struct.pack(layout, lastCount + 1, (oldest > lastStamp and oldest or lastStamp) % period)
        middle = #middle == size and raised or
          sub(middle, 1, (counts - 1) * size) .. raised .. sub(middle, counts * size + 1)
        first, held, older = first + size, held - 1, older + 1
      end

      local place = stop
      while place > first do
        local _, before = read(layout, field, place - size)
        if top - (top - before) % period <= 2 * at + 1 then
          break
        end
        place = place - size
      end
      local latest = at > newest and at or newest
      latest = marker > latest and marker or latest
      latest = latest + -(latest + retention) % step
      field = struct.pack(TIMED_HEAD, 1, latest, retention, marker, counts, retractions) .. middle ..
        sub(field, first, place - 1) .. print .. struct.pack(size == 8 and '>I4' or '>I5', stamp % period) ..
        (place < stop and sub(field, place) or '')
      if not putField(key, type, field, latest + retention, step, fields[1] and newest + retention or nil) then
        state, count = foundAt and 0 or 1, held + older + 1
      end
    until true

    if messages == 1 and SETTINGS == 1 and (state == 1 or state == 0) then
      return state == 1 and count or -count
    end
    answered = answered or {}
    answered[number] = state and { state, count } or false
    if not state then
      usersLeft = usersLeft or {}
      usersLeft[key] = true
    end
  end
  if answered and not usersLeft then
    return answered
  end
end
