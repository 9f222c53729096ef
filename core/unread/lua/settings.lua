-- Works out a client's settings as fleetfile/server_settings.cpp does: the fleet file's, then the record's, then those
-- on which the live writers agree, then the defaults. Changes nothing.
--
-- A client calls it twice, since the keys may lie apart: with "ur:fleet" and what its file states, and then with
-- "ur:writers" and the first reply. ARGV and the reply are names and values in turn, in the record's text form.
--
-- ARGV also has           "shards", their number; "addresses", as a ketama ring names them; perhaps "error_rate";
--                         "keys_table", if the file has a [keys] table
-- The first reply gains   "record_published", "record_shard" and "record_shards", if there is a record;
--                         "role" and "replication_id", if the server tells them; "evicts", if it may have evicted the
--                         record, which the client passes on if any shard has said it
-- The second gains        every setting; "vouched", if the servers gave all that a write needs; "announcement";
--                         "layout", as keep_record.lua takes it;
--                         "template_s" and so on for each letter of "sbcpn"; "escaped", the letters of our own names

--#include lib/fields.lua

local DEFAULTS = {
  keys = '', writers = 'external', names = 'plain', ids = 'plain', types = '', scheme = 'timed', cap = '100',
  retention = '604800000', expiry = 'renew', hash = 'sha1', filter = '', counters = 'together',
  ring = 'jedis-2.10', shard_by = 'user', shard_names = '', shard_weights = '',
}
local CHOICES = {
  writers = 'external, scripts', names = 'plain, jdk', ids = 'plain, json, jdk', expiry = 'renew, fixed',
  hash = 'sha1, jedis-murmur', shard_by = 'user, key',
}
local OWN_KEYS = {
  { 's', 'set', 'ur:{<user>}:s:<type>' }, { 'b', 'bloom', 'ur:{<user>}:b:<type>' },
  { 'c', 'counter', 'ur:{<user>}:c:<type>' }, { 'p', 'packed', 'ur:{<user>}' }, { 'n', 'pin', 'ur:{<user>}:pin' },
}

local known = {}
for i = 1, #ARGV, 2 do
  known[ARGV[i]] = ARGV[i + 1]
end

---@param holds any
---@param problem string
local function need(holds, problem)
  if not holds then
    error(problem, 0)
  end
end

-- Whether they name any key as we do. If not, they belong to another service.
---@param fields table<string, string>
---@return boolean
local function sharesKeys(fields)
  local shared = fields.keys == (known.keys or fields.keys)
  for item in string.gmatch(known.keys or '', '[^,]+') do
    shared = shared or string.find(',' .. (fields.keys or '') .. ',', ',' .. item .. ',', 1, true) ~= nil
  end
  return shared
end

-- A sharding rule says nothing about other keys or another number of shards, nor a filter's size about another cap.
---@param fields table<string, string>
---@param name string
---@return string?
local function offered(fields, name)
  local resized = name == 'filter' and (known.error_rate or (known.cap or fields.cap) ~= fields.cap)
  local resharded = ABOUT_SHARDING[name] and (fields.shards ~= known.shards or not sharesKeys(fields))
  return not resized and not resharded and fields[name] or nil
end

---@param sources table<string, string>[]
---@return boolean whether they agree on every setting that was not known
local function takeAgreed(sources)
  local found, complete = {}, #sources > 0
  for name in pairs(DEFAULTS) do
    local agreed = sources[1] and offered(sources[1], name)
    for i = 2, #sources do
      local theirs = offered(sources[i], name)
      -- Any scheme counts, so writers that differ give the first by name, which is never timed.
      local first = name == 'scheme' and agreed and theirs and (theirs < agreed and theirs or agreed)
      agreed = first or agreed == theirs and agreed or nil
    end
    found[name], complete = known[name] or agreed, complete and (known[name] or agreed) ~= nil
  end
  for name, value in pairs(found) do
    known[name] = value
  end
  return complete
end

-- Servers that two fleets share have a record for each, one to a line.
---@param key string
---@param ours table<string, string>
---@return table<string, string>? the nearest, boolean whether the first line can be read
local function nearestRecord(key, ours)
  local nearest, sound = nil, nil
  for line in string.gmatch(redis.call('GETRANGE', key, 0, 524287), '[^\n]+') do
    local record = fieldsIn(line)
    local readable = isRecord(line, record)
    if readable and (not nearest or layoutDistance(ours, record) < layoutDistance(ours, nearest)) then
      nearest = record
    end
    sound = sound or (readable and 'yes' or 'no')
  end
  return nearest, sound ~= 'no'
end

local function takeRecord()
  -- A file with settings of its own and no [keys] means our key names.
  if not known.keys_table and (known.scheme or known.cap or known.retention or known.types) then
    known.keys, known.writers, known.names, known.ids = '', 'scripts', 'plain', 'plain'
  end
  local record, sound = nearestRecord(KEYS[1], setmetatable({}, {
    __index = function(_, name) return known[name] or DEFAULTS[name] end,
  }))
  need(sound, "DAMAGED the fleet's record in 'ur:fleet' is damaged, or from a later release")
  if record then
    known.vouched = takeAgreed({ record }) and 'yes' or nil
    known.record_published, known.record_shard, known.record_shards = record.published, record.shard, record.shards
  end
end

local function takeInfo()
  local info = tostring(redis.pcall('INFO'))
  known.role, known.replication_id = string.match(info, '\nrole:(%a+)'), string.match(info, 'master_replid:(%x+)')
  known.evicts = string.find(info, 'maxmemory_policy:allkeys') and string.find(info, '\nevicted_keys:[1-9]') and 'yes'
end

-- Processes that were killed leave announcements that have ended, and there may be thousands beside one live writer.
local function takeWriters()
  local time, writers, cursor = redis.call('TIME'), {}, '0'
  for _ = 1, 50 do
    local page = redis.call('SSCAN', KEYS[1], cursor, 'COUNT', 200)
    for _, member in ipairs(page[2]) do
      local live = #writers < 32 and tonumber(string.match(member, '^1 (%d+) ') or 0) > time[1] * 1000
      local writer = live and fieldsIn(member)
      writers[#writers + 1] = writer and sharesKeys(writer) and writer or nil
    end
    cursor = page[1]
    if cursor == '0' or #writers == 32 then
      break
    end
  end
  known.vouched = takeAgreed(writers) and not known.record_published and 'yes' or known.vouched
end

-- A record that was evicted cannot be told from one that was never published, and a wrong default damages badges.
local function refuseToGuess()
  local complete = known.cap and known.retention and (known.ring or known.shards == '1')
  need(complete or known.record_published or not known.evicts,
    "MISMATCH the servers evict keys, and may have evicted the fleet's record; run unreadctl publish, or write cap, " ..
    'retention and, for several shards, ring in the fleet file')
end

-- As BloomGeometry::sizedFor. The Java code has the rate in single precision.
---@param ids number
---@param rate number
---@return string
local function filterFor(ids, rate)
  local ln2 = math.log(2)
  local bits = math.ceil(-ids * math.log(rate) / (ln2 * ln2))
  local perId = bits / ids
  if known.hash == 'jedis-murmur' then
    bits = math.ceil(ids * math.log((struct.unpack('f', struct.pack('f', rate)))) / math.log(0.6185))
    perId = math.floor(bits / ids)
  end
  return string.format('%d,%d', bits, math.ceil(ln2 * perId))
end

---@param name string
---@param value string|number|nil
---@param least number
---@param most number
---@return number
local function within(name, value, least, most)
  local number = tonumber(value)
  need(number and number >= least and number <= most, 'BADARG ' .. name .. ' must be from ' .. least .. ' to ' .. most)
  return number
end

local function takeDefaults()
  known.writers = known.writers or (not known.keys and not known.keys_table and 'scripts' or nil)
  for name, value in pairs(DEFAULTS) do
    known[name] = known[name] or value
    need(not CHOICES[name] or string.find(', ' .. CHOICES[name] .. ',', ', ' .. known[name] .. ',', 1, true),
      'BADARG ' .. name .. ' must be one of: ' .. (CHOICES[name] or ''))
  end
  within('retention, in seconds,', (tonumber(known.retention) or 0) / 1000, 1, 315360000)
  local cap, rate = within('cap', known.cap, 2, 1000), within('error_rate', known.error_rate or 0.0001, 1e-12, 0.5)
  known.filter = known.filter == '' and filterFor(cap, rate) or known.filter
  local bits, hashes = string.match(known.filter, '^(%d+),(%d+)$')
  within('bits', bits, 1, 1048576)
  within('hashes', hashes, 1, 64)
  need(known.counters == 'together', 'UNSUPPORTED this client cannot use a counter store, as in [counters]')
  need(known.writers == 'scripts', 'UNSUPPORTED this client cannot write with writers = "external"; ' ..
    'set writers = "scripts" under [keys]')
  need(known.shard_by == 'user' or known.shards == '1',
    'UNSUPPORTED this client cannot use shard_by = "key", which scatters the keys of a user')
end

local function takeTemplates()
  local given, seen = {}, {}
  for item in string.gmatch(known.keys, '[^,]+') do
    local kind, template = string.match(decoded(item), '^(%a+):(.*)$')
    given[kind or ''] = template
  end
  known.escaped = ''
  for _, own in ipairs(OWN_KEYS) do
    local letter, kind, template = own[1], own[2], given[own[2]] or own[3]
    local users, types = select(2, string.gsub(template, '<user>', '')), select(2, string.gsub(template, '<type>', ''))
    local perUser, oneType = letter == 'p' or letter == 'n', string.find(known.types, '^[^,]+$')
    local touching = string.find(template, '<user><type>', 1, true) or string.find(template, '<type><user>', 1, true)
    need(users == 1 and (types == 0 and (perUser or oneType) or (types == 1 and not perUser)) and not touching and
      template ~= '<user>' and not seen[template],
      'BADARG the ' .. kind .. ' template must differ from the others, and hold <user> once' ..
      (perUser and ' and no <type>' or ' and, apart from it, <type> once unless there is only one type'))
    known['template_' .. letter], seen[template] = template, true
    known.escaped = known.escaped .. (given[kind] and '' or letter)
  end
end

-- Settings that behave alike are announced alike.
local function writeAnnouncement()
  known.shard_weights = string.gsub(known.shard_weights .. ',', '1,', '') == '' and '' or known.shard_weights
  if known.shard_names == '' then
    known.ring = known.ring == 'jedis-2.9' and 'jedis-2.10' or known.ring
    known.shard_names = known.ring == 'ketama' and known.addresses or ''
  end
  local function field(name)
    return name .. '=' .. encoded(known[name] or '')
  end
  local fields = {}
  for name in pairs(DEFAULTS) do
    fields[#fields + 1] = field(name)
  end
  known.announcement = table.concat(fields, ' ') .. ' knows=timed'
  known.layout = table.concat({ table.concat(fields, ' '), field('shards'), field('addresses') }, ' ')
end

local steps = KEYS[1] == 'ur:fleet' and { takeRecord, takeInfo } or
  { takeWriters, refuseToGuess, takeDefaults, takeTemplates, writeAnnouncement }
for _, step in ipairs(steps) do
  local ok, problem = pcall(step)
  if not ok then
    return redis.error_reply(type(problem) == 'table' and problem.err or problem)
  end
end
local reply = {}
for name, value in pairs(known) do
  reply[#reply + 1], reply[#reply + 2] = name, value
end
return reply
