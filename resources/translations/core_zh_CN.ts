<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name></name>
    <message id="fullWithin">
        <source>full in %1 to %2 %3</source>
        <translation>%1 至 %2 %3后写满</translation>
    </message>
    <message id="fullAfter">
        <source>full in %1 %2 or more</source>
        <translation>%1 %2或更久后写满</translation>
    </message>
    <message id="tooLittleData">
        <source>too little data</source>
        <translation>数据不足</translation>
    </message>
    <message id="noLimit">
        <source>no limit</source>
        <translation>无上限</translation>
    </message>
    <message id="notGrowing">
        <source>not growing</source>
        <translation>未增长</translation>
    </message>
    <message id="full">
        <source>full</source>
        <translation>已满</translation>
    </message>
    <message id="theHistory">
        <source>the history</source>
        <translation>历史记录</translation>
    </message>
    <message id="usesOfLimit">
        <source>It uses %1 of %2.</source>
        <translation>已用 %1，上限 %2。</translation>
    </message>
    <message id="uses">
        <source>It uses %1.</source>
        <translation>已用 %1。</translation>
    </message>
    <message id="evictedLately" numerus="yes">
        <source>%1 evicted %n keys in the last minute</source>
        <translation>
            <numerusform>%1 在最近一分钟内淘汰了 %n 个键</numerusform>
        </translation>
    </message>
    <message id="timingOut">
        <source>%1 is timing out</source>
        <translation>%1 响应超时</translation>
    </message>
    <message id="answersSlowly">
        <source>%1 takes %2 to answer</source>
        <translation>%1 响应耗时 %2</translation>
    </message>
    <message id="upAgain">
        <source>%1 is up again</source>
        <translation>%1 已恢复运行</translation>
    </message>
    <message id="memoryToSpare">
        <source>%1 has memory to spare again</source>
        <translation>%1 的内存已恢复余量</translation>
    </message>
    <message id="notFilling">
        <source>%1 is no longer about to fill</source>
        <translation>%1 短期内不再有写满的风险</translation>
    </message>
    <message id="stoppedEvicting">
        <source>%1 has stopped evicting</source>
        <translation>%1 已停止淘汰键</translation>
    </message>
    <message id="answersInTime">
        <source>%1 answers in good time again</source>
        <translation>%1 的响应速度已恢复</translation>
    </message>
    <message id="takesWrites">
        <source>%1 takes writes again</source>
        <translation>%1 已恢复写入</translation>
    </message>
    <message id="evictionHarm">
        <source>An evicted count is a badge lost; evicted ids let repeats count again.</source>
        <translation>计数被淘汰，角标就会丢失；ID 被淘汰，重复消息就会再次计数。</translation>
    </message>
    <message id="refusesAtLimit">
        <source>At the limit it refuses new messages (noeviction).</source>
        <translation>达到内存上限后会拒绝新消息（noeviction）。</translation>
    </message>
    <message id="unknownAtLimit">
        <source>At the limit it evicts keys or refuses new messages.</source>
        <translation>达到内存上限后会淘汰键或拒绝新消息。</translation>
    </message>
    <message id="evictsAtLimit">
        <source>At the limit it evicts keys (%1).</source>
        <translation>达到内存上限后会淘汰键（%1）。</translation>
    </message>
    <message id="growCounterStore">
        <source>It holds the counts, which no cleanup drops. Raise its maxmemory, or add instances.</source>
        <translation>该实例存放计数，而清理不会删除计数。请调高其 maxmemory，或增加实例。</translation>
    </message>
    <message id="isDown">
        <source>%1 is down</source>
        <translation>%1 已宕机</translation>
    </message>
    <message id="checkServer">
        <source>Check that its server is running, and that this machine can reach it.</source>
        <translation>请检查其服务器是否在运行，以及本机能否访问它。</translation>
    </message>
    <message id="isLoading">
        <source>%1 is still loading its data</source>
        <translation>%1 仍在加载数据</translation>
    </message>
    <message id="waitForLoading">
        <source>Wait for it to finish.</source>
        <translation>请等待加载完成。</translation>
    </message>
    <message id="refusesCredentials">
        <source>%1 refuses our credentials</source>
        <translation>%1 拒绝了登录凭据</translation>
    </message>
    <message id="checkCredentials">
        <source>Check the user and password of this fleet against that server&apos;s.</source>
        <translation>请核对此实例组的用户名和密码是否与该服务器一致。</translation>
    </message>
    <message id="isReplicaOf">
        <source>It is a replica of %1, so no badge is affected yet.</source>
        <translation>它是 %1 的从节点，因此角标暂未受影响。</translation>
    </message>
    <message id="refusingWrites">
        <source>%1 is up, and refusing writes</source>
        <translation>%1 在线，但拒绝写入</translation>
    </message>
    <message id="nothingCounted">
        <source>Badges can be looked up, but no message is counted and no list is marked read.</source>
        <translation>角标仍可查询，但消息无法计数，列表也无法标为已读。</translation>
    </message>
    <message id="isReplica">
        <source>It is a replica, so no badge is affected yet.</source>
        <translation>它是从节点，因此角标暂未受影响。</translation>
    </message>
    <message id="checkDiskAndReplicas">
        <source>If it cannot save, see its log and the space and permissions of its disk. If it lacks replicas, bring one back or lower min-replicas-to-write.</source>
        <translation>如果是无法落盘，请查看其日志以及磁盘的空间和权限。如果是从节点不足，请恢复一个从节点，或调低 min-replicas-to-write。</translation>
    </message>
    <message id="nearLimit">
        <source>%1 is at %2 of its memory limit</source>
        <translation>%1 已用到内存上限的 %2</translation>
    </message>
    <message id="isFull">
        <source>%1 is full</source>
        <translation>%1 已写满</translation>
    </message>
    <message id="grewBy">
        <source>It grew by %1 a minute over the last %2.</source>
        <translation>最近 %2内每分钟增长 %1。</translation>
    </message>
    <message id="dailyPeak">
        <source>Its daily peak reaches the limit.</source>
        <translation>其每日峰值会达到内存上限。</translation>
    </message>
    <message id="willBe">
        <source>%1 will be %2</source>
        <translation>%1 预计 %2</translation>
    </message>
    <message id="clientsGiveUp">
        <source>Clients give up after %1.</source>
        <translation>客户端等待 %1后即放弃。</translation>
    </message>
    <message id="recentPings" numerus="yes">
        <source>Of the last %n pings, %1 timed out, and the median took %2.</source>
        <translation>
            <numerusform>最近 %n 次 ping 中有 %1 次超时，耗时中位数为 %2。</numerusform>
        </translation>
    </message>
    <message id="checkSlowLog">
        <source>Look in its slow log for commands on big sets, and see whether it is evicting or its host is overloaded.</source>
        <translation>请在其慢日志中查找针对大集合的命令，并检查它是否正在淘汰键、主机是否过载。</translation>
    </message>
    <message id="leftFleet">
        <source>%1 has left the fleet</source>
        <translation>%1 已离开实例组</translation>
    </message>
    <message id="historyUnopened">
        <source>%1; until it can be, nothing is kept and the cleanup rule does not run</source>
        <translation>%1；在恢复之前不会保存任何记录，清理规则也不会运行</translation>
    </message>
    <message id="ruleReadOnly">
        <source>the cleanup rule does not run, because the fleet is read-only</source>
        <translation>实例组为只读，因此清理规则不会运行</translation>
    </message>
    <message id="ruleFreed" numerus="yes">
        <source>The cleanup rule freed %1 from %n lists</source>
        <translation>
            <numerusform>清理规则从 %n 个列表释放了 %1</numerusform>
        </translation>
    </message>
    <message id="ruleFreedPartly" numerus="yes">
        <source>The cleanup rule freed %1 from %n lists (%2)</source>
        <translation>
            <numerusform>清理规则从 %n 个列表释放了 %1（%2）</numerusform>
        </translation>
    </message>
    <message id="ruleStarted">
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message id="ruleCouldNotStart">
        <source>The cleanup rule could not start its job, and tries again in a minute: %1</source>
        <translation>清理规则未能启动任务，将在一分钟后重试：%1</translation>
    </message>
    <message id="badListenAddress">
        <source>cannot listen on %1: give a port, such as 9187, or an IP address and a port, such as 127.0.0.1:9187</source>
        <translation>无法监听 %1：请给出端口（如 9187），或 IP 地址加端口（如 127.0.0.1:9187）</translation>
    </message>
    <message id="cannotListen">
        <source>cannot listen on %1: %2</source>
        <translation>无法监听 %1：%2</translation>
    </message>
    <message id="httpStatus">
        <source>it answered with status %1</source>
        <translation>对方返回状态码 %1</translation>
    </message>
    <message id="webhookBehind">
        <source>the webhook is too far behind, and events are being dropped</source>
        <translation>Webhook 积压过多，正在丢弃事件</translation>
    </message>
    <message id="connectionRefused">
        <source>the connection was refused</source>
        <translation>连接被拒绝</translation>
    </message>
    <message id="noSuchHost">
        <source>there is no such host</source>
        <translation>主机不存在</translation>
    </message>
    <message id="noAnswerInTime">
        <source>it did not answer in time</source>
        <translation>对方未及时响应</translation>
    </message>
    <message id="handshakeFailed">
        <source>its certificate or TLS version was not accepted</source>
        <translation>对方的证书或 TLS 版本未被接受</translation>
    </message>
    <message id="webhookOverdue">
        <source>the webhook at %1 has not taken an event yet: %2</source>
        <translation>%1 上的 Webhook 还有事件尚未接收：%2</translation>
    </message>
    <message id="webhookFailed">
        <source>the webhook at %1 did not take an event: %2</source>
        <translation>%1 上的 Webhook 未能接收某个事件：%2</translation>
    </message>
    <message id="ruleNeedsFlag">
        <source>must be true or false</source>
        <translation>必须是 true 或 false</translation>
    </message>
    <message id="ruleNeedsInteger">
        <source>must be a whole number</source>
        <translation>必须是整数</translation>
    </message>
    <message id="ruleNeedsPercentage">
        <source>must be a percentage as a bare number, such as 80</source>
        <translation>必须是只写数字的百分比，如 80</translation>
    </message>
    <message id="ruleNeedsText">
        <source>must be text in quotes</source>
        <translation>必须是带引号的文本</translation>
    </message>
    <message id="ruleNeedsDuration">
        <source>must be a duration in quotes, such as &quot;30s&quot;</source>
        <translation>必须是带引号的时长，如 &quot;30s&quot;</translation>
    </message>
    <message id="ruleNeedsNames">
        <source>must be a list of names</source>
        <translation>必须是名称数组</translation>
    </message>
    <message id="rulesUnreadable">
        <source>line %1 cannot be read (%2); the file must be one JSON object, in UTF-8, without comments</source>
        <translation>无法解析第 %1 行（%2）；文件必须是单个 JSON 对象，采用 UTF-8 编码，且不含注释</translation>
    </message>
    <message id="rulesNotAnObject">
        <source>it must hold one JSON object</source>
        <translation>内容必须是单个 JSON 对象</translation>
    </message>
    <message id="badRulesVersion">
        <source>version must be a whole number</source>
        <translation>version 必须是整数</translation>
    </message>
    <message id="laterRules">
        <source>it is in format %1, from a later release</source>
        <translation>其格式版本为 %1，来自更新的版本</translation>
    </message>
    <message id="unknownRule">
        <source>unknown setting %1</source>
        <translation>未知设置 %1</translation>
    </message>
    <message id="ruleCannotRun">
        <source>the cleanup rule cannot run: %1</source>
        <translation>清理规则无法运行：%1</translation>
    </message>
    <message id="percentOutOfRange">
        <source>%1 must be from 1 to 100 percent</source>
        <translation>%1必须在 1% 到 100% 之间</translation>
    </message>
    <message id="memoryWarningRule">
        <source>the memory warning</source>
        <translation>内存警告阈值</translation>
    </message>
    <message id="memoryCriticalRule">
        <source>the critical memory mark</source>
        <translation>内存严重阈值</translation>
    </message>
    <message id="memoryMarksCrossed">
        <source>the memory warning must not be above the critical mark</source>
        <translation>内存警告阈值不能高于严重阈值</translation>
    </message>
    <message id="fullWarningRule">
        <source>the time-to-full warning</source>
        <translation>距写满时间的警告阈值</translation>
    </message>
    <message id="fullMarksCrossed">
        <source>the critical time to full must not be longer than the warning</source>
        <translation>距写满时间的严重阈值不能长于警告阈值</translation>
    </message>
    <message id="evictionsTooFew">
        <source>evictions a minute must be 1 or more</source>
        <translation>每分钟淘汰数不能小于 1</translation>
    </message>
    <message id="latencyRule">
        <source>the latency mark</source>
        <translation>延迟阈值</translation>
    </message>
    <message id="raiseAfterRule">
        <source>the wait before raising</source>
        <translation>触发告警前的等待时间</translation>
    </message>
    <message id="clearAfterRule">
        <source>the wait before clearing</source>
        <translation>解除告警前的等待时间</translation>
    </message>
    <message id="badWebhook">
        <source>the webhook must be a URL that starts with http:// or https://</source>
        <translation>Webhook 必须是以 http:// 或 https:// 开头的 URL</translation>
    </message>
    <message id="cleanupTargetRule">
        <source>the cleanup&apos;s target</source>
        <translation>清理的目标水位</translation>
    </message>
    <message id="watermarkRule">
        <source>the cleanup&apos;s watermark</source>
        <translation>清理的触发水位</translation>
    </message>
    <message id="cleanupMarksCrossed">
        <source>the cleanup&apos;s target must be under its watermark</source>
        <translation>清理的目标水位必须低于触发水位</translation>
    </message>
    <message id="ruleNeedsTrigger">
        <source>the cleanup rule needs a watermark or a time of day</source>
        <translation>清理规则需要触发水位或每日执行时间</translation>
    </message>
    <message id="coolDownRule">
        <source>the cleanup&apos;s cool-down</source>
        <translation>清理的冷却时间</translation>
    </message>
    <message id="rulesTooBig">
        <source>it is larger than 1 MiB</source>
        <translation>文件超过 1 MiB</translation>
    </message>
    <message id="cannotUseRules">
        <source>cannot use the rules in %1: %2</source>
        <translation>无法使用 %1 中的规则：%2</translation>
    </message>
    <message id="badTimeOfDay">
        <source>%1 is not a time of day; write it for a 24-hour clock, as in 03:30</source>
        <translation>%1 不是有效的时刻；请按 24 小时制填写，如 03:30</translation>
    </message>
    <message id="testEvent">
        <source>A test from Unread Console</source>
        <translation>来自 Unread Console 的测试</translation>
    </message>
    <message id="notThatService">
        <source>its answer is not one of %1</source>
        <translation>对方的响应不是 %1 的响应</translation>
    </message>
    <message id="serviceCode">
        <source>it answered with code %1, %2</source>
        <translation>对方返回错误码 %1，%2</translation>
    </message>
    <message id="noWebhook">
        <source>the rules name no webhook</source>
        <translation>规则中未设置 Webhook</translation>
    </message>
    <message id="lastingFix">
        <source>For a lasting fix, migrate to a smaller scheme, add a shard or raise maxmemory.</source>
        <translation>要根治，请迁移到更省内存的方案、添加分片或调高 maxmemory。</translation>
    </message>
    <message id="cleanupFrees">
        <source>A cleanup to under %1 forgets the ids of the biggest idle lists, and keeps every badge. It could free up to %2 here.</source>
        <translation>清理到 %1 以下会丢弃最大的那些空闲列表的 ID，所有角标不变。在此实例上最多可释放 %2。</translation>
    </message>
    <message id="migrationFrees">
        <source>Migrating its lists to %1 would free about %2 for good, and keeps every badge.</source>
        <oldsource>Migrating its lists to %1 would free about %2, more than a cleanup could, and keeps every badge.</oldsource>
        <translation>将其列表迁移到 %1 可永久释放约 %2，且所有角标不变。</translation>
    </message>
    <message id="nothingToFree">
        <source>No cleanup or migration would free memory here. Raise its maxmemory, or add a shard.</source>
        <translation>清理或迁移都无法在此实例上释放内存。请调高其 maxmemory，或添加分片。</translation>
    </message>
    <message id="nothingInSample">
        <source>No cleanup or migration would free memory in the lists that were seen. Scan every list, raise its maxmemory, or add a shard.</source>
        <translation>就已扫描到的列表而言，清理或迁移都无法释放内存。请扫描全部列表、调高其 maxmemory，或添加分片。</translation>
    </message>
    <message id="otherKeysTake" numerus="yes">
        <source>%n keys that are no unread lists take about %1.</source>
        <translation>
            <numerusform>%n 个不属于未读列表的键占用约 %1。</numerusform>
        </translation>
    </message>
    <message id="lookingForRoom">
        <source>Looking for the job that would free the most…</source>
        <translation>正在查找释放内存最多的任务…</translation>
    </message>
    <message id="listOfUser">
        <source>the %1 list of user %2</source>
        <translation>用户 %2 的 %1 列表</translation>
    </message>
    <message id="sampleTooSmall">
        <source>a sample needs at least 1 list</source>
        <translation>抽样至少需要 1 个列表</translation>
    </message>
    <message id="exportStopped">
        <source>the export was stopped, and no file was written</source>
        <translation>导出已停止，未写入文件</translation>
    </message>
    <message id="listsOfSize" numerus="yes">
        <source>%1 of %n or more</source>
        <translation>
            <numerusform>%1（大小 ≥ %n）</numerusform>
        </translation>
    </message>
    <message id="listsWithSetsBetween" numerus="yes">
        <source>%1 with sets of %2 to %n</source>
        <translation>
            <numerusform>%1（集合大小 %2 至 %n）</numerusform>
        </translation>
    </message>
    <message id="listsWithSetsFrom" numerus="yes">
        <source>%1 with sets of %n or more</source>
        <translation>
            <numerusform>%1（集合大小 ≥ %n）</numerusform>
        </translation>
    </message>
    <message id="listsFilledBetween">
        <source>%1 at least %2 and under %3 full</source>
        <translation>%1（填充率 ≥ %2 且低于 %3）</translation>
    </message>
    <message id="listsFilledFrom">
        <source>%1 at least %2 full</source>
        <translation>%1（填充率 ≥ %2）</translation>
    </message>
    <message id="listsFilledUnder">
        <source>%1 under %2 full</source>
        <translation>%1（填充率低于 %2）</translation>
    </message>
    <message id="listsIdleFor">
        <source>%1 idle for %2</source>
        <translation>%1（空闲 ≥ %2）</translation>
    </message>
    <message id="userNamed">
        <source>user %1</source>
        <translation>用户 %1</translation>
    </message>
    <message id="allLists">
        <source>all lists</source>
        <translation>所有列表</translation>
    </message>
    <message id="someLists">
        <source>lists</source>
        <translation>列表</translation>
    </message>
    <message id="listsInScheme">
        <source>%1 lists</source>
        <translation>方案为 %1 的列表</translation>
    </message>
    <message id="chosenLists" numerus="yes">
        <source>%n chosen %1</source>
        <translation>
            <numerusform>选定的 %n 个%1</numerusform>
        </translation>
    </message>
    <message id="listsOfType">
        <source>%1 of type %2</source>
        <translation>%1（类型 %2）</translation>
    </message>
    <message id="listsOfUsers">
        <source>%1 of %2</source>
        <translation>%2 的%1</translation>
    </message>
    <message id="listsOfUsersLike">
        <source>%1 of users named like %2</source>
        <translation>%1（用户名包含 %2）</translation>
    </message>
    <message id="listsOnInstances">
        <source>%1 on %2</source>
        <translation>%1（位于 %2）</translation>
    </message>
    <message id="usersOrLists">
        <source>a selection names users or lists, not both</source>
        <translation>选择范围只能指定用户或列表，不能同时指定</translation>
    </message>
    <message id="tooManyNames">
        <source>a selection can name at most %1 users or lists; select by a condition instead</source>
        <translation>选择范围最多可指定 %1 个用户或列表；请改用条件选择</translation>
    </message>
    <message id="negativeSize">
        <source>a size cannot be negative</source>
        <translation>大小不能为负数</translation>
    </message>
    <message id="badFillRatio">
        <source>a fill ratio lies between 0 and 1, such as 0.6 for 60%</source>
        <translation>填充率应在 0 到 1 之间，如 0.6 表示 60%</translation>
    </message>
    <message id="negativeIdleTime">
        <source>an idle time cannot be negative</source>
        <translation>空闲时长不能为负数</translation>
    </message>
    <message id="usersOutOfRange" numerus="yes">
        <source>users must be from 1 to %n</source>
        <translation>
            <numerusform>用户数必须在 1 到 %n 之间</numerusform>
        </translation>
    </message>
    <message id="typesOutOfRange" numerus="yes">
        <source>types must be from 1 to %n</source>
        <translation>
            <numerusform>类型数必须在 1 到 %n 之间</numerusform>
        </translation>
    </message>
    <message id="idsOutOfRange" numerus="yes">
        <source>ids per list must be from 1 to %n</source>
        <translation>
            <numerusform>每个列表的 ID 数必须在 1 到 %n 之间</numerusform>
        </translation>
    </message>
    <message id="nothingToPlanFrom">
        <source>the census found no lists to plan from</source>
        <translation>普查未找到可供规划的列表</translation>
    </message>
    <message id="bestOfSchemes" numerus="yes">
        <source>It needs %1 on %n instances, against %2 for %3, the next best.</source>
        <translation>
            <numerusform>它需要 %1、%n 个实例，而次优的 %3 需要 %2。</numerusform>
        </translation>
    </message>
    <message id="onlyScheme" numerus="yes">
        <source>It needs %1 on %n instances, and is the only scheme that this fleet&apos;s keys allow.</source>
        <translation>
            <numerusform>它需要 %1、%n 个实例，是此实例组的键唯一允许的方案。</numerusform>
        </translation>
    </message>
    <message id="wouldOverfill">
        <source>As %1, %2 of the lists would be so full that they miss 1% or more of new messages.</source>
        <translation>若使用 %1，%2 的列表会过满，漏计 1% 或更多的新消息。</translation>
    </message>
    <message id="costOverWeek">
        <source>%1 takes up to %2 if every list has ids from every day of the retention.</source>
        <translation>如果每个列表在保留期内每天都有 ID，%1 最多占用 %2。</translation>
    </message>
    <message id="planTooBig">
        <source>those figures come to more than an exabyte</source>
        <translation>按这些数字计算将超过 1 EB</translation>
    </message>
    <message id="sizesCapped">
        <source>Some lists are in schemes that stop counting, so sets would take more than shown.</source>
        <translation>部分列表所用的方案到上限即停止计数，因此集合的实际占用会高于所示。</translation>
    </message>
    <message id="countersIncluded">
        <source>The figures include the counters, which this fleet keeps in a second store.</source>
        <translation>这些数字包含计数器，而此实例组将计数器放在另一个存储中。</translation>
    </message>
    <message id="modelLimits">
        <source>The model is of Redis 7.0, without replicas; Redis 8 and Valkey mostly need less.</source>
        <oldsource>The model keeps lists as long as they are. It is of Redis 7.0, without replicas; Redis 8 and Valkey mostly need less.</oldsource>
        <translation>模型基于 Redis 7.0，不含副本；Redis 8 和 Valkey 通常占用更少。</translation>
    </message>
    <message id="notPossible">
        <source>not possible here</source>
        <translation>此处不可用</translation>
    </message>
    <message id="doesNotFit">
        <source>does not fit</source>
        <translation>容量不足</translation>
    </message>
    <message id="fits">
        <source>fits</source>
        <translation>容量足够</translation>
    </message>
    <message id="lastsUnderAMonth">
        <source>lasts under a month</source>
        <translation>可用不足一个月</translation>
    </message>
    <message id="lastsMonths" numerus="yes">
        <source>lasts %n months</source>
        <translation>
            <numerusform>可用 %n 个月</numerusform>
        </translation>
    </message>
    <message id="instanceTooSmall">
        <source>an instance must have at least 1 KiB</source>
        <translation>每个实例至少要有 1 KiB</translation>
    </message>
    <message id="noInstances">
        <source>there must be at least one instance</source>
        <translation>至少要有一个实例</translation>
    </message>
    <message id="fillOutOfRange">
        <source>the fill must be from 10 to 100 percent</source>
        <translation>使用率必须在 10% 到 100% 之间</translation>
    </message>
    <message id="growthOutOfRange">
        <source>growth must be from 0 to 100 percent a month</source>
        <translation>月增长率必须在 0% 到 100% 之间</translation>
    </message>
    <message id="idRemembered">
        <source>Remembered: it was counted, and would not be counted again.</source>
        <translation>已记住：它已被计数，不会再次计数。</translation>
    </message>
    <message id="idUnknown">
        <source>Not remembered: it is new, or was read, cleared or has expired. A message with this id would be counted.</source>
        <translation>未记住：它是新 ID，或者已读、已清除、已过期。带此 ID 的消息会被计数。</translation>
    </message>
    <message id="idBitsClear">
        <source>Not remembered: it finds %1 of its %2 bits clear. A message with this id would be counted.</source>
        <translation>未记住：它对应的 %2 个位中有 %1 个未置位。带此 ID 的消息会被计数。</translation>
    </message>
    <message id="idBitsSet">
        <source>Remembered: all its %1 bits are set, so it would not be counted again. An id never seen looks the same with a chance of %2.</source>
        <translation>已记住：它对应的 %1 个位均已置位，因此不会再次计数。从未出现过的 ID 也有 %2 的概率得到同样结果。</translation>
    </message>
    <message id="noCensus">
        <source>no census has been taken</source>
        <translation>尚未进行普查</translation>
    </message>
    <message id="comma">
        <source>%1, %2</source>
        <translation>%1、%2</translation>
    </message>
    <message id="andAlso">
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message id="orElse">
        <source>%1 or %2</source>
        <translation>%1 或 %2</translation>
    </message>
    <message id="then">
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message id="fullStop">
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message id="andMore" numerus="yes">
        <source>%1 and %n more</source>
        <translation>
            <numerusform>%1 及另外 %n 个</numerusform>
        </translation>
    </message>
    <message id="at">
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message id="atLine">
        <source>%1, line %2: %3</source>
        <translation>%1 第 %2 行：%3</translation>
    </message>
    <message id="cannotRead">
        <source>cannot read %1: %2</source>
        <translation>无法读取 %1：%2</translation>
    </message>
    <message id="cannotWrite">
        <source>cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message id="outOfRange">
        <source>%1 must be from %2 to %3</source>
        <translation>%1 必须在 %2 到 %3 之间</translation>
    </message>
    <message id="atMost">
        <source>%1 must be at most %2</source>
        <translation>%1 不能超过 %2</translation>
    </message>
    <message id="needsKey">
        <source>%1 needs %2</source>
        <translation>%1 需要同时设置 %2</translation>
    </message>
    <message id="notANumber">
        <source>%1 is not a number</source>
        <translation>%1 不是数字</translation>
    </message>
    <message id="unknownChoice">
        <source>unknown %1 %2; use one of: %3</source>
        <translation>未知的 %1 %2；可选值：%3</translation>
    </message>
    <message id="fleetReadOnly">
        <source>the fleet is read-only, so nothing was changed</source>
        <translation>实例组为只读，因此未做任何更改</translation>
    </message>
    <message id="cancelled">
        <source>cancelled</source>
        <translation>已取消</translation>
    </message>
    <message id="theUser">
        <source>the user</source>
        <translation>用户名</translation>
    </message>
    <message id="theType">
        <source>the type</source>
        <translation>类型</translation>
    </message>
    <message id="theId">
        <source>the id</source>
        <translation>ID</translation>
    </message>
    <message id="listCount" numerus="yes">
        <source>%n lists</source>
        <translation>
            <numerusform>%n 个列表</numerusform>
        </translation>
    </message>
    <message id="userCount" numerus="yes">
        <source>%n users</source>
        <translation>
            <numerusform>%n 个用户</numerusform>
        </translation>
    </message>
    <message id="keyCount" numerus="yes">
        <source>%n keys</source>
        <translation>
            <numerusform>%n 个键</numerusform>
        </translation>
    </message>
    <message id="idCount" numerus="yes">
        <source>%n ids</source>
        <translation>
            <numerusform>%n 个 ID</numerusform>
        </translation>
    </message>
    <message id="memberCount" numerus="yes">
        <source>%n members</source>
        <translation>
            <numerusform>%n 个成员</numerusform>
        </translation>
    </message>
    <message id="rowCount" numerus="yes">
        <source>%n rows</source>
        <translation>
            <numerusform>%n 行</numerusform>
        </translation>
    </message>
    <message id="typeCount" numerus="yes">
        <source>%n types</source>
        <translation>
            <numerusform>%n 种类型</numerusform>
        </translation>
    </message>
    <message id="badgeCount" numerus="yes">
        <source>%n badges</source>
        <translation>
            <numerusform>%n 个角标</numerusform>
        </translation>
    </message>
    <message id="replicaCount" numerus="yes">
        <source>%n replicas</source>
        <translation>
            <numerusform>%n 个从节点</numerusform>
        </translation>
    </message>
    <message id="instanceCount" numerus="yes">
        <source>%n instances</source>
        <translation>
            <numerusform>%n 个实例</numerusform>
        </translation>
    </message>
    <message id="otherInstanceCount" numerus="yes">
        <source>%n other instances</source>
        <translation>
            <numerusform>另外 %n 个实例</numerusform>
        </translation>
    </message>
    <message id="notCheckedInFull">
        <source>Could not run in full: %1</source>
        <translation>未能完整检查：%1</translation>
    </message>
    <message id="checkAgain">
        <source>Such faults may be there unseen. Remove the cause and check again.</source>
        <translation>可能存在此类问题而未被发现。请排除原因后重新检查。</translation>
    </message>
    <message id="censusStopped" numerus="yes">
        <source>The census was stopped after %n lists</source>
        <translation>
            <numerusform>普查在扫描 %n 个列表后被停止</numerusform>
        </translation>
    </message>
    <message id="censusSampled" numerus="yes">
        <source>The census was a sample of %n lists</source>
        <translation>
            <numerusform>普查仅抽样了 %n 个列表</numerusform>
        </translation>
    </message>
    <message id="instanceDownCheck">
        <source>Instances that do not answer</source>
        <translation>实例无响应</translation>
    </message>
    <message id="writesRefusedCheck">
        <source>Instances that refuse writes</source>
        <translation>实例拒绝写入</translation>
    </message>
    <message id="memoryPressureCheck">
        <source>Memory near its limit</source>
        <translation>内存接近上限</translation>
    </message>
    <message id="evictingCheck">
        <source>Keys lost to eviction</source>
        <translation>键因淘汰而丢失</translation>
    </message>
    <message id="evictionPolicyCheck">
        <source>A policy that can evict counts</source>
        <translation>淘汰策略可能淘汰计数</translation>
    </message>
    <message id="idleTimeoutCheck">
        <source>Idle connections closed too soon</source>
        <translation>空闲连接过早关闭</translation>
    </message>
    <message id="mixedVersionsCheck">
        <source>Different server versions</source>
        <translation>服务器版本不一致</translation>
    </message>
    <message id="openSlotCheck">
        <source>Cluster slots left migrating</source>
        <translation>集群槽位滞留在迁移状态</translation>
    </message>
    <message id="shardSkewCheck">
        <source>Far more data on one instance</source>
        <translation>单个实例的数据明显偏多</translation>
    </message>
    <message id="abandonedKeyCheck">
        <source>Temporary keys of killed jobs</source>
        <translation>被强杀的任务遗留临时键</translation>
    </message>
    <message id="bigSetCheck">
        <source>Sets far beyond the badge&apos;s cap</source>
        <translation>集合远超计数上限</translation>
    </message>
    <message id="overfullFilterCheck">
        <source>Filters too full to see new ids</source>
        <translation>过滤器过满，认不出新 ID</translation>
    </message>
    <message id="filterGeometryCheck">
        <source>Filters unlike the settings</source>
        <translation>过滤器与设置不符</translation>
    </message>
    <message id="stuckBadgeCheck">
        <source>Ids remembered, count lost</source>
        <translation>ID 仍在，计数丢失</translation>
    </message>
    <message id="noExpiryCheck">
        <source>Lists that never expire</source>
        <translation>列表永不过期</translation>
    </message>
    <message id="misplacedListCheck">
        <source>Lists where the ring does not look</source>
        <translation>列表不在哈希环所指的位置</translation>
    </message>
    <message id="damagedListCheck">
        <source>Wrong types and damaged values</source>
        <translation>类型错误或值已损坏</translation>
    </message>
    <message id="badCounterCheck">
        <source>Counters below zero</source>
        <translation>计数器为负数</translation>
    </message>
    <message id="leftoverWriterCheck">
        <source>An old writer still starting sets</source>
        <translation>旧写入方仍在新建集合</translation>
    </message>
    <message id="settingsMismatchCheck">
        <source>Settings unlike the service&apos;s</source>
        <translation>设置与业务服务不一致</translation>
    </message>
    <message id="lostRecordCheck">
        <source>Shards without the fleet&apos;s record</source>
        <translation>分片缺少发布记录</translation>
    </message>
    <message id="wrongRingCheck">
        <source>Shards or a ring unlike the service&apos;s</source>
        <translation>分片或哈希环与业务服务不一致</translation>
    </message>
    <message id="noListsCheck">
        <source>Lists that the settings do not match</source>
        <translation>设置匹配不到的列表</translation>
    </message>
    <message id="unknownTypeCheck">
        <source>Types that the settings lack</source>
        <translation>设置中缺少的类型</translation>
    </message>
    <message id="encodedIdsCheck">
        <source>Ids stored in another encoding</source>
        <translation>ID 以其他编码存储</translation>
    </message>
    <message id="timeoutHidden">
        <source>%1 does not reveal its timeout setting</source>
        <translation>%1 不提供其 timeout 设置</translation>
    </message>
    <message id="gaveNoInfo">
        <source>%1 gave no INFO</source>
        <translation>%1 未返回 INFO</translation>
    </message>
    <message id="countersBehindProxy">
        <source>The counter store is behind a proxy, so lists that have only a counter were not seen</source>
        <translation>计数存储位于代理之后，因此未能扫描到只有计数器的列表</translation>
    </message>
    <message id="checksCancelled">
        <source>the checks were cancelled</source>
        <translation>检查已取消</translation>
    </message>
    <message id="slowCommand">
        <source>Slow log of %1: %2 on %3 took %4</source>
        <translation>%1 的慢日志：对 %3 执行 %2 耗时 %4</translation>
    </message>
    <message id="migrateBigSets">
        <source>No badge shows more than %1, and deleting or expiring such a set holds up its server. Migrate them to %2, which is bounded.</source>
        <translation>角标最多只显示 %1，而这类集合在删除或过期时会阻塞服务器。请将它们迁移到大小有界的 %2。</translation>
    </message>
    <message id="cleanUpBigSets">
        <source>No badge shows more than %1, and deleting or expiring such a set holds up its server. A cleanup shrinks them, and keeps every badge. A move to timed ends their growth.</source>
        <oldsource>No badge shows more than %1, and deleting or expiring such a set holds up its server. A cleanup shrinks them, and keeps every badge. A move to packed ends their growth.</oldsource>
        <translation>角标最多只显示 %1，而这样的集合在删除或过期时会阻塞服务器。清理可以缩小它们，且所有角标不变。迁到 timed 后它们不再增长。</translation>
    </message>
    <message id="idsAndCount" numerus="yes">
        <source>about %n ids, count %1</source>
        <translation>
            <numerusform>约 %n 个 ID，计数 %1</numerusform>
        </translation>
    </message>
    <message id="idsWithoutCounter" numerus="yes">
        <source>about %n ids, no counter</source>
        <translation>
            <numerusform>约 %n 个 ID，无计数器</numerusform>
        </translation>
    </message>
    <message id="dropStuckIds">
        <source>The badge shows nothing, and messages about those ids are swallowed as repeats. Dropping the ids lets them count again. Eviction is the usual cause.</source>
        <translation>角标不显示，与这些 ID 相关的消息会被当作重复而漏计。丢弃这些 ID 后即可重新计数。通常是键被淘汰所致。</translation>
    </message>
    <message id="mayHaveCounterStore">
        <source>If the counters are on other servers, give those under [counters] instead.</source>
        <translation>如果计数器在其他服务器上，请改为在 [counters] 下填写那些服务器。</translation>
    </message>
    <message id="setBeside" numerus="yes">
        <source>%1, with a set of %n ids beside it</source>
        <translation>
            <numerusform>%1，另有一个含 %n 个 ID 的集合</numerusform>
        </translation>
    </message>
    <message id="counterBeside">
        <source>%1, with a counter beside it</source>
        <translation>%1，另有一个计数器</translation>
    </message>
    <message id="exampleList">
        <source>User %1, %2, on %3: %4</source>
        <translation>用户 %1，%2，位于 %3：%4</translation>
    </message>
    <message id="slowLogUnread">
        <source>The slow log could not be read on %1.</source>
        <translation>无法读取慢日志：%1。</translation>
    </message>
    <message id="geometry" numerus="yes">
        <source>%n bits and %1 %2 hashes</source>
        <translation>
            <numerusform>%n 位、%1 个 %2 哈希</numerusform>
        </translation>
    </message>
    <message id="bigSets" numerus="yes">
        <source>%1 in %n sets of %2 ids or more</source>
        <translation>
            <numerusform>%n 个集合各有 %2 个或更多 ID，共占用 %1</numerusform>
        </translation>
    </message>
    <message id="overfullFilters" numerus="yes">
        <source>%n filters so full that %1 or more of new messages are missed</source>
        <translation>
            <numerusform>%n 个过滤器过满，会漏计 %1 或更多的新消息</numerusform>
        </translation>
    </message>
    <message id="fillAndMisses">
        <source>%1 full, missing %2</source>
        <translation>填充率 %1，漏计 %2</translation>
    </message>
    <message id="clearFilters">
        <source>Clearing them forgets their ids and keeps their counts. The timed scheme cannot overfill.</source>
        <oldsource>Clearing them forgets their ids and keeps their counts. The packed scheme cannot overfill.</oldsource>
        <translation>清除它们会遗忘 ID 并保留计数。timed 方案不会过满。</translation>
    </message>
    <message id="settingsGeometry">
        <source>The settings give %1.</source>
        <translation>按设置应为 %1。</translation>
    </message>
    <message id="filtersWithGeometry" numerus="yes">
        <source>%n filters with %1, such as that of user %2, %3</source>
        <translation>
            <numerusform>%n 个过滤器为 %1，例如用户 %2 的 %3</numerusform>
        </translation>
    </message>
    <message id="otherGeometry" numerus="yes">
        <source>%n filters made with other Bloom settings than the fleet&apos;s</source>
        <translation>
            <numerusform>%n 个过滤器创建时所用的布隆设置与实例组不同</numerusform>
        </translation>
    </message>
    <message id="checkBloomSettings">
        <source>Each is read by its own geometry, and ends when it is read or expires. If you did not change cap or [bloom] lately, some writer has other settings than this fleet file.</source>
        <translation>每个过滤器都按其自身的参数读取，已读或过期后即消失。如果最近没有改过 cap 或 [bloom]，说明某个写入方的设置与此实例组文件不同。</translation>
    </message>
    <message id="lostCounters" numerus="yes">
        <source>%n lists with ids remembered but no counter</source>
        <translation>
            <numerusform>%n 个列表记有 ID，却没有计数器</numerusform>
        </translation>
    </message>
    <message id="lowCounts" numerus="yes">
        <source>%n lists with a count far below the ids remembered</source>
        <translation>
            <numerusform>%n 个列表的计数远低于所记的 ID 数</numerusform>
        </translation>
    </message>
    <message id="clearLowCounts">
        <source>The counter was lost or reset while the ids stayed, so messages about them are swallowed as repeats. Clearing forgets the ids and keeps the count.</source>
        <translation>计数器丢失或被重置，而 ID 仍在，因此相关消息会被当作重复而漏计。清除会丢弃 ID，计数保留。</translation>
    </message>
    <message id="neverExpire" numerus="yes">
        <source>%n lists with a key that never expires</source>
        <translation>
            <numerusform>%n 个列表含有永不过期的键</numerusform>
        </translation>
    </message>
    <message id="giveLifetimes">
        <source>They take %1 for good. A repair gives them a lifetime; also find the writer that sets none.</source>
        <translation>它们会永久占用 %1。修复会为其设置有效期；同时请找出未设置有效期的写入方。</translation>
    </message>
    <message id="misplacedLists" numerus="yes">
        <source>%n lists stored where the ring does not look</source>
        <translation>
            <numerusform>%n 个列表不在哈希环所指的位置</numerusform>
        </translation>
    </message>
    <message id="countIs">
        <source>count %1</source>
        <translation>计数 %1</translation>
    </message>
    <message id="checkSharding">
        <source>Looking up their users does not find them. Check that the addresses, in their order, the shards&apos; names and what picks a shard are the service&apos;s. If the ring was changed on purpose, these lists go when they expire.</source>
        <translation>查询其用户时找不到这些列表。请检查地址及其顺序、分片名称和分片依据是否与业务服务一致。如果是有意更改了哈希环，这些列表过期后即会消失。</translation>
    </message>
    <message id="damagedLists" numerus="yes">
        <source>%n lists that cannot be read or written</source>
        <translation>
            <numerusform>%n 个列表无法读写</numerusform>
        </translation>
    </message>
    <message id="findWhatWroteIt">
        <source>New messages for them fail. No job touches such a key: find out what wrote it, and then delete it. A filter that is only too long needs the right [bloom] settings instead.</source>
        <translation>写入这些列表的新消息会失败。任务不会改动此类键：请先查明是什么写入的，再将其删除。如果只是过滤器过长，则应改正 [bloom] 设置。</translation>
    </message>
    <message id="negativeCounters" numerus="yes">
        <source>%n counters below zero</source>
        <translation>
            <numerusform>%n 个计数器为负数</numerusform>
        </translation>
    </message>
    <message id="resetCounters">
        <source>The service&apos;s next messages only make up the difference, and show no badge. A repair sets such a counter to 0; also find the code that lowers a counter too often.</source>
        <translation>业务服务接下来的消息只会抵消负数，不会显示角标。修复会将此类计数器置为 0；同时请找出多减了计数器的代码。</translation>
    </message>
    <message id="leftoverWriter" numerus="yes">
        <source>A writer with old code has added to %n migrated lists</source>
        <translation>
            <numerusform>运行旧代码的写入方向 %n 个已迁移的列表写入了数据</numerusform>
        </translation>
    </message>
    <message id="findOldWriter">
        <source>Some instance of the service still writes without the scripts, and shows its users badges that are too low. Find it among the server&apos;s clients, and upgrade or stop it. The scripts count both parts, and the next message or a repair merges them.</source>
        <translation>业务服务的某个实例仍在绕过脚本写入，向其用户显示的角标偏低。请在服务器的客户端中找到它，将其升级或停止。脚本会同时统计两部分，下一条消息或一次修复会将它们合并。</translation>
    </message>
    <message id="evictedSinceStart" numerus="yes">
        <source>%1 evicted %n keys in the %2 since it started</source>
        <translation>
            <numerusform>%1 在启动以来的 %2内淘汰了 %n 个键</numerusform>
        </translation>
    </message>
    <message id="mixedVersions" numerus="yes">
        <source>The servers run %n different versions</source>
        <translation>
            <numerusform>服务器运行着 %n 个不同的版本</numerusform>
        </translation>
    </message>
    <message id="mixedCounterVersions" numerus="yes">
        <source>The counter store&apos;s servers run %n different versions</source>
        <translation>
            <numerusform>计数存储的服务器运行着 %n 个不同的版本</numerusform>
        </translation>
    </message>
    <message id="migratingSlot">
        <source>%1 is migrating slot %2</source>
        <translation>%1 正在迁出槽位 %2</translation>
    </message>
    <message id="importingSlot">
        <source>%1 is importing slot %2</source>
        <translation>%1 正在迁入槽位 %2</translation>
    </message>
    <message id="isNotUp">
        <source>%1 is not up</source>
        <translation>%1 不在线</translation>
    </message>
    <message id="abandonedKeys" numerus="yes">
        <source>%1 has %n temporary keys of a job that was killed</source>
        <translation>
            <numerusform>%1 上有 %n 个临时键，由被强杀的任务遗留</numerusform>
        </translation>
    </message>
    <message id="resumeToFree">
        <source>Resuming or undoing that job frees the memory, and so does any job that scans, such as a repair.</source>
        <translation>继续或撤销该任务即可释放内存；任何会扫描的任务（如修复）也可以。</translation>
    </message>
    <message id="hasRoomNow">
        <source>It has room now. Repair its badges, and then acknowledge this finding.</source>
        <oldsource>It has room now. See to any stuck badges, and then CONFIG RESETSTAT ends this finding.</oldsource>
        <translation>它现在有空余。请修复其角标，然后确认此问题。</translation>
    </message>
    <message id="policyHidden">
        <source>%1 does not reveal its eviction policy</source>
        <translation>%1 不提供其淘汰策略</translation>
    </message>
    <message id="setNoEviction">
        <source>Set maxmemory-policy to noeviction, so that a full server refuses new messages and keeps every badge, and let the cleanup rule make room. Or keep the counters in a store of their own.</source>
        <translation>请将 maxmemory-policy 设为 noeviction，使服务器写满时拒绝新消息而保住所有角标，并由清理规则腾出空间。也可以将计数器放到单独的存储中。</translation>
    </message>
    <message id="willEvictCounts">
        <source>At the memory limit, %1 will evict counts, and badges vanish</source>
        <translation>达到内存上限时，%1 会淘汰计数，角标随之消失</translation>
    </message>
    <message id="wouldEvictCounts">
        <source>%1 would evict counts if given a memory limit</source>
        <translation>一旦设置内存上限，%1 就可能淘汰计数</translation>
    </message>
    <message id="setNoTimeout">
        <source>Set timeout to 0 on every server, with CONFIG SET and in its configuration file, or make the service&apos;s pool drop idle connections sooner than any server does.</source>
        <translation>请通过 CONFIG SET 和配置文件将每台服务器的 timeout 设为 0，或让业务服务的连接池先于所有服务器关闭空闲连接。</translation>
    </message>
    <message id="poolOutlastsTimeout">
        <source>clients.pool_idle is %1, so the pool hands out closed connections, and calls fail with a broken pipe.</source>
        <translation>clients.pool_idle 为 %1，因此连接池会给出已关闭的连接，调用会因 broken pipe 而失败。</translation>
    </message>
    <message id="closesIdleTooSoon">
        <source>Idle connections are closed by %1 before the pool drops them</source>
        <translation>%1 会先于连接池关闭空闲连接</translation>
    </message>
    <message id="timeoutsDiffer">
        <source>The servers close idle connections after different times</source>
        <translation>各服务器关闭空闲连接的时限不一致</translation>
    </message>
    <message id="poolIdleUnknown">
        <source>The servers have %1, and the fleet file has no clients.pool_idle to compare it with</source>
        <translation>服务器设置了 %1，但实例组文件中没有可供比较的 clients.pool_idle</translation>
    </message>
    <message id="alignVersions">
        <source>Bring them to one version. Defaults and memory use differ between versions, so some users meet faults that others never do.</source>
        <translation>请统一版本。不同版本的默认值和内存占用不同，因此部分用户会遇到其他用户不会遇到的故障。</translation>
    </message>
    <message id="openSlots" numerus="yes">
        <source>%n cluster slots left migrating</source>
        <translation>
            <numerusform>%n 个集群槽位滞留在迁移状态</numerusform>
        </translation>
    </message>
    <message id="finishResharding">
        <source>Calls for the users in an open slot wait, and can fail. Unless a resharding is under way, finish the move with redis-cli --cluster fix.</source>
        <translation>这些槽位上的用户的调用需要等待，也可能失败。如果当前没有在重新分片，请用 redis-cli --cluster fix 完成槽位迁移。</translation>
    </message>
    <message id="shardBytes">
        <source>Its lists take %1, against %2 for each of the others.</source>
        <translation>其列表占用 %1，而其他实例各占 %2。</translation>
    </message>
    <message id="userBytes">
        <source>User %1 takes %2.</source>
        <translation>用户 %1 占用 %2。</translation>
    </message>
    <message id="shardSkewed">
        <source>%1 holds far more than its share</source>
        <translation>%1 的数据远超其应有的份额</translation>
    </message>
    <message id="evenOutShards">
        <source>It will fill early. If a few users cause this, migrate them to a bounded scheme; if not, check the ring&apos;s weights or the cluster&apos;s slots.</source>
        <translation>它会提前写满。如果是少数用户造成的，请将他们迁移到大小有界的方案；否则请检查哈希环的权重或集群的槽位分配。</translation>
    </message>
    <message id="timeoutIs">
        <source>timeout %1 (%2)</source>
        <translation>timeout %1（%2）</translation>
    </message>
    <message id="neverCloses">
        <source>never</source>
        <translation>永不关闭</translation>
    </message>
    <message id="overfullAtCap" numerus="yes">
        <source>%n filters are overfull, but their badges read %1 already, so nobody sees a difference</source>
        <translation>
            <numerusform>%n 个过滤器过满，但其角标已显示 %1，用户看不出差别</numerusform>
        </translation>
    </message>
    <message id="noNeedToClear">
        <source>Nothing needs doing. A filter starts afresh when its user reads.</source>
        <translation>无需处理。用户读过消息后，过滤器会重新开始。</translation>
    </message>
    <message id="unknownVersion">
        <source>an unknown version</source>
        <translation>未知版本</translation>
    </message>
    <message id="badgeRight">
        <source>The badge reads %1, which is right.</source>
        <translation>角标显示 %1，是正确的。</translation>
    </message>
    <message id="badgeTooHigh">
        <source>The badge reads %1 and should read %2: it is too high.</source>
        <translation>角标显示 %1，应为 %2：偏高。</translation>
    </message>
    <message id="badgeTooLow">
        <source>The badge reads %1 and should read %2: it is too low.</source>
        <translation>角标显示 %1，应为 %2：偏低。</translation>
    </message>
    <message id="badgeReads">
        <source>The badge reads %1.</source>
        <translation>角标显示 %1。</translation>
    </message>
    <message id="forgottenIds" numerus="yes">
        <source>The count includes %n messages whose ids were forgotten in a clear, cleanup or migration.</source>
        <translation>
            <numerusform>计数中有 %n 条消息的 ID 已在清除、清理或迁移时被丢弃。</numerusform>
        </translation>
    </message>
    <message id="perhapsCounted" numerus="yes">
        <source>So %n of the missing ids may be counted already, and are not offered for recording.</source>
        <translation>
            <numerusform>因此缺少的 ID 中可能有 %n 个已被计数，不提供补记。</numerusform>
        </translation>
    </message>
    <message id="swallowedIds" numerus="yes">
        <source>The list takes %n ids more for repeats than it has counted, so recording cannot raise the badge.</source>
        <translation>
            <numerusform>被列表视为重复的 ID 比它已计数的多 %n 个，因此补记无法提高角标。</numerusform>
        </translation>
    </message>
    <message id="stopsAtCap">
        <source>This scheme stops at the cap of %1, so it cannot tell which further ids it has seen.</source>
        <translation>此方案到计数上限 %1 即停止，因此无法判断之后还见过哪些 ID。</translation>
    </message>
    <message id="filterUncertain">
        <source>A filter can take an id for counted that never was. Here the chance is %1 for each.</source>
        <translation>过滤器可能把从未计数的 ID 当作已计数。此处每个 ID 的误判概率为 %1。</translation>
    </message>
    <message id="extraUnnamed">
        <source>The extra ids cannot be named, since the list does not keep them.</source>
        <translation>列表不保存 ID 本身，因此无法列出多余的 ID。</translation>
    </message>
    <message id="extraCutShort">
        <source>Only the first %1 extra ids are named.</source>
        <translation>仅列出前 %1 个多余的 ID。</translation>
    </message>
    <message id="recordMissingTitle">
        <source>Record %1 in one list</source>
        <translation>向一个列表补记 %1</translation>
    </message>
    <message id="retractExtraTitle">
        <source>Retract %1 from one list</source>
        <translation>从一个列表撤回 %1</translation>
    </message>
    <message id="rebuildTitle">
        <source>Rebuild one list from %1</source>
        <translation>用 %1 重建一个列表</translation>
    </message>
    <message id="recordMissingEffect">
        <source>The badge rises by one for each. Their lifetimes start now.</source>
        <translation>每补记一个，角标加一。它们的有效期从现在算起。</translation>
    </message>
    <message id="retractExtraEffect">
        <source>The badge falls by one for each. A message that came after the database was asked is among them, so paste fresh ids.</source>
        <oldsource>The badge falls by one for each. A message that came after the database was asked is among them, so paste fresh ids. This cannot be undone.</oldsource>
        <translation>每撤回一条，角标减一。查询数据库之后到达的消息也在其中，因此请粘贴最新的 ID。</translation>
    </message>
    <message id="rebuildEffect">
        <source>The list then holds the given ids and no others. A message that came after the database was asked is lost, so paste fresh ids.</source>
        <oldsource>The list is marked read, and the given ids are then recorded with fresh lifetimes. A message that came after the database was asked is lost, so paste fresh ids. This cannot be undone.</oldsource>
        <translation>之后列表中只有给定的 ID。查询数据库之后到达的消息会丢失，因此请粘贴最新的 ID。</translation>
    </message>
    <message id="tinyChance">
        <source>&lt; 1 in a million</source>
        <translation>&lt; 1/1,000,000</translation>
    </message>
    <message id="noChance">
        <source>never</source>
        <translation>0</translation>
    </message>
    <message id="oneIn" numerus="yes">
        <source>1 in %n</source>
        <translation>
            <numerusform>1/%n</numerusform>
        </translation>
    </message>
    <message id="unexpectedFault">
        <source>an unexpected fault: %1</source>
        <translation>意外故障：%1</translation>
    </message>
    <message id="cannotUse">
        <source>cannot use %1: %2</source>
        <translation>无法使用%1：%2</translation>
    </message>
    <message id="laterDatabase">
        <source>%1 is in format %2, from a later release, and was left alone</source>
        <translation>%1 的格式版本为 %2，来自更新的版本，未作改动</translation>
    </message>
    <message id="columnTwice">
        <source>the header has two columns named %1</source>
        <translation>表头中有两列都名为 %1</translation>
    </message>
    <message id="unclosedCell">
        <source>a quoted cell is never closed</source>
        <translation>带引号的单元格缺少结束引号</translation>
    </message>
    <message id="strayQuote">
        <source>a quote is out of place; put the whole cell in quotes, and double each quote inside it</source>
        <translation>引号位置有误；请给整个单元格加上引号，并将其中的每个引号写成两个</translation>
    </message>
    <message id="tooManyCells">
        <source>the row has more cells than the header; put a cell that holds the delimiter in quotes</source>
        <translation>该行的单元格比表头多；含分隔符的单元格请加上引号</translation>
    </message>
    <message id="cellNotUtf8">
        <source>%1 %2 is not UTF-8; save the file as UTF-8</source>
        <translation>%1 %2 不是 UTF-8 编码；请将文件保存为 UTF-8</translation>
    </message>
    <message id="missingValue">
        <source>%1 %2 stands for a missing value; fill it in, or remove the row</source>
        <translation>%1 %2 表示缺失值；请补全，或删除该行</translation>
    </message>
    <message id="markedAsText">
        <source>%1 %2 is a number marked as text for a spreadsheet; remove the marks</source>
        <translation>%1 %2 是为电子表格加了文本标记的数字；请去掉标记</translation>
    </message>
    <message id="rewrittenNumber">
        <source>a spreadsheet has rewritten %1 %2; format the column as text and export it again</source>
        <translation>%1 %2 已被电子表格改写；请将该列设为文本格式后重新导出</translation>
    </message>
    <message id="stoppedReading">
        <source>stopped while reading %1</source>
        <translation>读取 %1 时被停止</translation>
    </message>
    <message id="lineTooLong">
        <source>the line is longer than the limit of 1 MiB</source>
        <translation>该行超过 1 MiB 的长度上限</translation>
    </message>
    <message id="utf16File">
        <source>%1 is UTF-16 text; save it as UTF-8</source>
        <translation>%1 是 UTF-16 文本；请保存为 UTF-8</translation>
    </message>
    <message id="tooManyUsersInFile">
        <source>a file may name at most 1,000,000 users</source>
        <translation>一个文件最多可列出 1,000,000 个用户</translation>
    </message>
    <message id="severalCells">
        <source>%1 may be several cells; give one user a line, put the name in quotes, or add a header with a column named user</source>
        <translation>%1 可能是多个单元格；请每行写一个用户、给名称加上引号，或添加含 user 列的表头</translation>
    </message>
    <message id="namesNoUsers">
        <source>%1 names no users</source>
        <translation>%1 中没有用户</translation>
    </message>
    <message id="headerBelowUser">
        <source>this looks like a header, but %1 above it looks like a user; make the header the first line</source>
        <translation>此行像是表头，但其上方的 %1 像是用户；请将表头放在第一行</translation>
    </message>
    <message id="badTime">
        <source>%1; write it like 2025-03-31T14:05:00Z, or in Unix seconds</source>
        <translation>%1；请写成 2025-03-31T14:05:00Z 的形式，或使用 Unix 秒数</translation>
    </message>
    <message id="timeIsDayNumber">
        <source>the time %1 is ambiguous: it may be a spreadsheet&apos;s day number</source>
        <translation>时间 %1 有歧义：可能是电子表格的日期序号</translation>
    </message>
    <message id="timeIsBareDate">
        <source>the time %1 is ambiguous: it may be a date without dashes</source>
        <translation>时间 %1 有歧义：可能是不带连字符的日期</translation>
    </message>
    <message id="timeIsMillis">
        <source>the time %1 is far in the future: it may be in milliseconds</source>
        <translation>时间 %1 远在未来：单位可能是毫秒</translation>
    </message>
    <message id="timeHasYearLast">
        <source>the time %1 is ambiguous: the day or the month may come first</source>
        <translation>时间 %1 有歧义：无法确定日和月的先后</translation>
    </message>
    <message id="timeUnreadable">
        <source>the time %1 cannot be read</source>
        <translation>无法解析时间 %1</translation>
    </message>
    <message id="timeImpossible">
        <source>the time %1 does not exist</source>
        <translation>时间 %1 不存在</translation>
    </message>
    <message id="futureLocalTime">
        <source>the time %1 is in the future in this machine&apos;s zone; add its offset</source>
        <translation>按本机时区，时间 %1 还在未来；请加上时区偏移</translation>
    </message>
    <message id="futureTime">
        <source>the time %1 is in the future</source>
        <translation>时间 %1 还在未来</translation>
    </message>
    <message id="columnMissing">
        <source>the header has no column named %1; name its columns user, type and id</source>
        <oldsource>the header has no column named %1; a log needs user, type and id</oldsource>
        <translation>表头中没有名为 %1 的列；请将各列命名为 user、type 和 id</translation>
    </message>
    <message id="headerMissing">
        <source>%1 has no header that names the columns user, type and id</source>
        <translation>%1 缺少包含 user、type 和 id 列的表头</translation>
    </message>
    <message id="columnsUnused">
        <source>Only the columns user, type, id, event and time are used, and not %1.</source>
        <translation>只使用 user、type、id、event 和 time 列，不使用 %1。</translation>
    </message>
    <message id="messagesTooOld" numerus="yes">
        <source>Older than the retention, and so not counted: %n messages.</source>
        <translation>
            <numerusform>%n 条消息已超出保留期，不予计数。</numerusform>
        </translation>
    </message>
    <message id="timesAreLocal">
        <source>Times without a zone are read as this machine&apos;s local time.</source>
        <translation>不带时区的时间按本机的本地时间解析。</translation>
    </message>
    <message id="millisecondsUnit">
        <source>ms</source>
        <translation>毫秒</translation>
    </message>
    <message id="secondsUnit">
        <source>s</source>
        <translation>秒</translation>
    </message>
    <message id="minutesUnit">
        <source>min</source>
        <translation>分钟</translation>
    </message>
    <message id="hoursUnit">
        <source>h</source>
        <translation>小时</translation>
    </message>
    <message id="daysUnit">
        <source>d</source>
        <translation>天</translation>
    </message>
    <message id="tooManyIds">
        <source>at most 100,000 ids can be compared at once</source>
        <translation>一次最多可比对 100,000 个 ID</translation>
    </message>
    <message id="severalIdCells">
        <source>%1 may be several cells; give one id a line, put the id in quotes, or add a header with a column named id</source>
        <translation>%1 可能是多个单元格；请每行写一个 ID、给 ID 加上引号，或添加含 id 列的表头</translation>
    </message>
    <message id="severalIdColumns">
        <source>the columns %1 could each hold the ids; keep only the right one</source>
        <translation>%1 这几列都可能是 ID 列；请只保留正确的一列</translation>
    </message>
    <message id="headerOrId">
        <source>%1 is the only one without a digit, so it may be a heading; delete it, or put a line that says id above the ids</source>
        <oldsource>%1 is the only one that is not a number, so it may be a heading; delete it, or put a line that says id above the ids</oldsource>
        <translation>只有 %1 不含数字，它可能是列名；请删除它，或在这些 ID 上方加一行 id</translation>
    </message>
    <message id="noSuchProgram">
        <source>cannot find the program %1</source>
        <translation>找不到程序 %1</translation>
    </message>
    <message id="cannotFork">
        <source>cannot start a process: %1</source>
        <translation>无法启动进程：%1</translation>
    </message>
    <message id="noSuchInstance">
        <source>the fleet has no instance %1; its instances are: %2</source>
        <translation>实例组中没有实例 %1；现有实例：%2</translation>
    </message>
    <message id="noInstanceOfThatName">
        <source>the fleet has no instance of that name; its instances are: %1</source>
        <translation>实例组中没有该名称的实例；现有实例：%1</translation>
    </message>
    <message id="passwordsDiffer">
        <source>the password of %1 differs from another; a saved fleet has one for all its servers</source>
        <translation>%1 的密码与其他服务器不同；保存的实例组只能为所有服务器使用同一个密码</translation>
    </message>
    <message id="cannotRemove">
        <source>cannot remove %1: %2</source>
        <translation>无法删除 %1：%2</translation>
    </message>
    <message id="slotUnscanned">
        <source>%1: slot %2 is migrating to a node that could not be scanned</source>
        <translation>%1：槽位 %2 正在迁往一个无法扫描的节点</translation>
    </message>
    <message id="movedOutOfSelection">
        <source>during the scan, lists moved to an instance that was not selected</source>
        <translation>扫描期间，有列表转移到了未选中的实例上</translation>
    </message>
    <message id="listServersBehindProxy">
        <source>%1; list the servers behind it in urls, with ring = &quot;ketama&quot; for twemproxy</source>
        <translation>%1；请在 urls 中列出其后端服务器，若是 twemproxy 还需设置 ring = &quot;ketama&quot;</translation>
    </message>
    <message id="scanWarmsKeys" numerus="yes">
        <source>On %n instances with an LRU or LFU policy, a scan makes every list look recently used, so eviction will pick its victims blindly for a while. Avoiding that takes Redis 7.2 and the right to CLIENT NO-TOUCH.</source>
        <oldsource>On %n instances with an LRU or LFU policy and a version before 7.2, a scan makes every list look recently used, so eviction will pick its victims blindly for a while.</oldsource>
        <translation>
            <numerusform>有 %n 个实例使用 LRU 或 LFU 策略，扫描会使其上所有列表都显得刚被访问过，导致一段时间内淘汰无法区分冷热。要避免这一点，需要 Redis 7.2 及 CLIENT NO-TOUCH 权限。</numerusform>
        </translation>
    </message>
    <message id="notASnapshot">
        <source>%1 is not an RDB file; unpack it first if it is compressed</source>
        <translation>%1 不是 RDB 文件；如果是压缩文件，请先解压</translation>
    </message>
    <message id="snapshotUnloaded">
        <source>redis-server could not load %1: %2. A file from a later server needs that server; name it in UNREAD_REDIS_SERVER</source>
        <translation>redis-server 无法加载 %1：%2。更高版本的服务器生成的文件需要用该版本加载；请通过 UNREAD_REDIS_SERVER 指定</translation>
    </message>
    <message id="snapshotWithCounters">
        <source>a fleet with a separate counter store cannot be opened from snapshots, since its counts would be missing</source>
        <translation>带独立计数存储的实例组无法从快照打开，因为会缺少计数</translation>
    </message>
    <message id="snapshotAge">
        <source>This is a snapshot, taken %1 ago.</source>
        <translation>这是 %1前生成的快照。</translation>
    </message>
    <message id="noneExpired">
        <source>No key has expired since.</source>
        <translation>此后没有键过期。</translation>
    </message>
    <message id="expiredSince" numerus="yes">
        <source>%n keys have expired since, and are left out: %1.</source>
        <translation>
            <numerusform>此后已有 %n 个键过期，未包含在内：%1。</numerusform>
        </translation>
    </message>
    <message id="keysOfType">
        <source>%1 of %2</source>
        <translation>%2 类型 %1 个</translation>
    </message>
    <message id="keysOfNoType">
        <source>%1 of no one type</source>
        <translation>不属于单一类型的 %1 个</translation>
    </message>
    <message id="needsUnit">
        <source>%1 needs a unit: ms, s, m, h, d or w</source>
        <translation>%1 需要单位：ms、s、m、h、d 或 w</translation>
    </message>
    <message id="minutesOrMonths">
        <source>%1 may mean minutes or months; write m for minutes, or give days</source>
        <translation>%1 既可能指分钟，也可能指月；分钟请写 m，否则请以天为单位</translation>
    </message>
    <message id="notADuration">
        <source>%1 is not a duration such as 300ms, 90s, 15m, 1.5h or 7d</source>
        <translation>%1 不是有效的时长；应形如 300ms、90s、15m、1.5h 或 7d</translation>
    </message>
    <message id="durationTooLong">
        <source>%1 is longer than 100 years</source>
        <translation>%1 超过了 100 年</translation>
    </message>
    <message id="notBoth">
        <source>give %1 or %2, not both</source>
        <translation>%1 和 %2 只能设置一个</translation>
    </message>
    <message id="badVariableName">
        <source>%1 must be the bare name of a variable, such as &quot;REDIS_PASSWORD&quot;</source>
        <translation>%1 只能填变量名本身，如 &quot;REDIS_PASSWORD&quot;</translation>
    </message>
    <message id="badPasswordSource">
        <source>%1 must be &quot;keyring&quot; or &quot;prompt&quot;</source>
        <translation>%1 必须是 &quot;keyring&quot; 或 &quot;prompt&quot;</translation>
    </message>
    <message id="needsServers">
        <source>a fleet file needs a [servers] table with urls</source>
        <translation>实例组文件需要含 urls 的 [servers] 表</translation>
    </message>
    <message id="rateOrGeometry">
        <source>give either error_rate, or both bits and hashes</source>
        <translation>要么设置 error_rate，要么同时设置 bits 和 hashes</translation>
    </message>
    <message id="fleetFileTooBig">
        <source>%1: a fleet file may be at most 256 KiB</source>
        <translation>%1：实例组文件不能超过 256 KiB</translation>
    </message>
    <message id="laterFleetFile">
        <source>this file has format version %1; upgrade to read it</source>
        <translation>此文件的格式版本为 %1；请升级后再读取</translation>
    </message>
    <message id="badVersion">
        <source>version must be 1</source>
        <translation>version 必须是 1</translation>
    </message>
    <message id="badColor">
        <source>color must look like &quot;#2f6fed&quot;</source>
        <translation>color 必须形如 &quot;#2f6fed&quot;</translation>
    </message>
    <message id="noCounterStore">
        <source>the fleet has no counter store</source>
        <translation>实例组没有计数存储</translation>
    </message>
    <message id="unescapedPassword">
        <source>in a password, write a comma as %1, a semicolon as %2 and a space as %3</source>
        <translation>密码中的逗号请写成 %1，分号写成 %2，空格写成 %3</translation>
    </message>
    <message id="loneNumber">
        <source>a number stands alone; join a host and its port with a colon</source>
        <translation>有一个孤立的数字；请用冒号连接主机和端口</translation>
    </message>
    <message id="addressOf">
        <source>address %1 of %2: %3</source>
        <translation>第 %1 个地址（共 %2 个）：%3</translation>
    </message>
    <message id="variableNotSet">
        <source>the environment variable %1 that %2 names for the %3 is not set</source>
        <translation>%2 为%3指定的环境变量 %1 未设置</translation>
    </message>
    <message id="hiddenVariableNotSet">
        <source>the environment variable that %1 names for the %2 is not set</source>
        <translation>%1 为%2指定的环境变量未设置</translation>
    </message>
    <message id="addressesTooLong">
        <source>the list of addresses is longer than 256 KiB</source>
        <translation>地址列表超过 256 KiB</translation>
    </message>
    <message id="badToml">
        <source>not valid TOML (%1)</source>
        <translation>不是有效的 TOML（%1）</translation>
    </message>
    <message id="tomlNotUtf8">
        <source>not valid TOML (%1); save the file as UTF-8</source>
        <translation>不是有效的 TOML（%1）；请将文件保存为 UTF-8</translation>
    </message>
    <message id="tomlCurlyQuotes">
        <source>not valid TOML (%1); use straight quotes, not curly ones</source>
        <translation>不是有效的 TOML（%1）；请使用英文直引号，不要用弯引号</translation>
    </message>
    <message id="tomlNoBreakSpace">
        <source>not valid TOML (%1); the line holds a no-break space</source>
        <translation>不是有效的 TOML（%1）；该行含有不换行空格</translation>
    </message>
    <message id="tomlBareText">
        <source>not valid TOML (%1); text and durations need quotes</source>
        <translation>不是有效的 TOML（%1）；文本和时长需要加引号</translation>
    </message>
    <message id="notText">
        <source>this is UTF-16 or not text at all; save the file as UTF-8</source>
        <translation>这是 UTF-16 文本，或者根本不是文本；请将文件保存为 UTF-8</translation>
    </message>
    <message id="tooManyDots">
        <source>over 1000 dots on one line; split a long list, and do not nest keys</source>
        <translation>一行中的点号超过 1000 个；请将长数组分行书写，且不要嵌套配置项</translation>
    </message>
    <message id="unknownKey">
        <source>unknown key %1</source>
        <translation>未知配置项 %1</translation>
    </message>
    <message id="unknownKeyIn">
        <source>unknown key %1 in [%2]</source>
        <translation>[%2] 中有未知配置项 %1</translation>
    </message>
    <message id="passwordInFile">
        <source>%1; keep passwords out of the file, with %2_env or %2_from</source>
        <translation>%1；请勿将密码写入文件，改用 %2_env 或 %2_from</translation>
    </message>
    <message id="belongsAtTop">
        <source>%1; it belongs at the top, before any table</source>
        <translation>%1；它应放在文件开头、所有表之前</translation>
    </message>
    <message id="belongsIn">
        <source>%1; it belongs in [%2]</source>
        <translation>%1；它应放在 [%2] 中</translation>
    </message>
    <message id="didYouMean">
        <source>%1; did you mean %2?</source>
        <translation>%1；是否想写 %2？</translation>
    </message>
    <message id="mustBeTable">
        <source>%1 must be one table, headed [%1]</source>
        <translation>%1 必须是以 [%1] 开头的单个表</translation>
    </message>
    <message id="mustBeText">
        <source>%1 must be text in quotes</source>
        <translation>%1 必须是带引号的文本</translation>
    </message>
    <message id="mustBeFlag">
        <source>%1 must be true or false, without quotes</source>
        <translation>%1 必须是 true 或 false，不带引号</translation>
    </message>
    <message id="mustBeInteger">
        <source>%1 must be a whole number of at most nine digits, without quotes</source>
        <translation>%1 必须是不超过九位的整数，不带引号</translation>
    </message>
    <message id="mustBeNumber">
        <source>%1 must be a number, without quotes</source>
        <translation>%1 必须是数字，不带引号</translation>
    </message>
    <message id="mustBeDuration">
        <source>%1 must be a duration with its unit, such as &quot;300ms&quot; or &quot;7d&quot;</source>
        <translation>%1 必须是带单位的时长，如 &quot;300ms&quot; 或 &quot;7d&quot;</translation>
    </message>
    <message id="mustBeTexts">
        <source>%1 must be a list of texts, such as [&quot;a&quot;, &quot;b&quot;]</source>
        <translation>%1 必须是文本数组，如 [&quot;a&quot;, &quot;b&quot;]</translation>
    </message>
    <message id="mustBeIntegers">
        <source>%1 must be a list of whole numbers</source>
        <translation>%1 必须是整数数组</translation>
    </message>
    <message id="serversSlot">
        <source>servers</source>
        <translation>服务器</translation>
    </message>
    <message id="sentinelsSlot">
        <source>sentinels</source>
        <translation>哨兵</translation>
    </message>
    <message id="countersSlot">
        <source>counter store</source>
        <translation>计数存储</translation>
    </message>
    <message id="counterSentinelsSlot">
        <source>counter store&apos;s sentinels</source>
        <translation>计数存储的哨兵</translation>
    </message>
    <message id="contentsExpired">
        <source>what it held has expired since</source>
        <translation>其原有内容此后已过期</translation>
    </message>
    <message id="nothingLost">
        <source>Nothing is lost.</source>
        <translation>不会丢失任何内容。</translation>
    </message>
    <message id="badgesAndLifetimesStay">
        <source>Every badge and lifetime stays as it is.</source>
        <translation>所有角标和有效期保持不变。</translation>
    </message>
    <message id="damagedInJournal">
        <source>what the journal saved of it is damaged</source>
        <translation>本地日志为其保存的内容已损坏</translation>
    </message>
    <message id="clearVerb">
        <source>Clear</source>
        <translation>清除 ID</translation>
    </message>
    <message id="clearPurpose">
        <source>Forget the ids of lists. Badges stay.</source>
        <translation>丢弃列表的 ID，角标不变。</translation>
    </message>
    <message id="clearCommand">
        <source>Clear %1</source>
        <translation>清除 %1 的 ID</translation>
    </message>
    <message id="clearLoses">
        <source>The ids are forgotten, so a repeat of an earlier message would count again.</source>
        <translation>ID 会被丢弃，因此先前的消息若重复到达，会再次计数。</translation>
    </message>
    <message id="badCleanupMark">
        <source>the mark of a cleanup is a share of maxmemory, above 0% and up to 100%</source>
        <translation>清理的目标水位是 maxmemory 的百分比，须大于 0% 且不超过 100%</translation>
    </message>
    <message id="wouldMissMark">
        <source>%1 cannot be brought under %2: it would stay at %3 once the lists that match have forgotten their ids.</source>
        <translation>%1 无法降到 %2 以下：即使匹配的列表都丢弃 ID，仍将处于 %3。</translation>
    </message>
    <message id="missedMark">
        <source>%1 cannot be brought under %2: it is still at %3 once the lists that match have forgotten their ids.</source>
        <translation>%1 无法降到 %2 以下：匹配的列表都丢弃 ID 后，仍处于 %3。</translation>
    </message>
    <message id="cleanupVerb">
        <source>Clean up</source>
        <translation>清理</translation>
    </message>
    <message id="cleanupPurpose">
        <source>Free memory on full instances, or repair lists. Badges stay.</source>
        <translation>为写满的实例释放内存，或修复列表。角标不变。</translation>
    </message>
    <message id="cleanupCommand">
        <source>Clean up %1</source>
        <translation>清理 %1</translation>
    </message>
    <message id="repairKeeps">
        <source>Every badge stays as it is.</source>
        <translation>所有角标保持不变。</translation>
    </message>
    <message id="repairLoses">
        <source>Keys that never expire get a lifetime, and filters without a counter are dropped.</source>
        <translation>永不过期的键会被设置有效期，没有计数器的过滤器会被删除。</translation>
    </message>
    <message id="cleanupLoses">
        <source>The ids of the lists that it reaches are forgotten, so a repeat of an earlier message would count again. Another service&apos;s plain set is cut to the cap instead, so its SCARD falls.</source>
        <translation>被清理到的列表会丢弃 ID，因此先前的消息若重复到达，会再次计数。其他服务的普通集合则会被裁剪到计数上限，其 SCARD 会变小。</translation>
    </message>
    <message id="repairTitle">
        <source>Repair %1</source>
        <translation>修复 %1</translation>
    </message>
    <message id="repairAllToMarkTitle">
        <source>Repair and clean up to under %1</source>
        <translation>修复并清理到 %1 以下</translation>
    </message>
    <message id="cleanAllToMarkTitle">
        <source>Clean up to under %1</source>
        <translation>清理到 %1 以下</translation>
    </message>
    <message id="repairToMarkTitle">
        <source>Repair and clean up %1 to under %2</source>
        <translation>修复并清理 %1，降到 %2 以下</translation>
    </message>
    <message id="cleanToMarkTitle">
        <source>Clean up %1 to under %2</source>
        <translation>清理 %1，降到 %2 以下</translation>
    </message>
    <message id="noneOverMark">
        <source>No instance is over %1 of its maxmemory.</source>
        <translation>没有实例超过其 maxmemory 的 %1。</translation>
    </message>
    <message id="stopsAtMark">
        <source>It stops when the servers report that they are under %1, so it may change more or fewer lists than this.</source>
        <translation>服务器报告已低于 %1 时任务即停止，因此实际更改的列表可能多于或少于此数。</translation>
    </message>
    <message id="cutsSets" numerus="yes">
        <source>It cuts %n plain sets of the service to %1. Their badges stay %2, but the service sees SCARD fall, at most from %3 to %4.</source>
        <translation>
            <numerusform>会将业务服务的 %n 个普通集合裁剪到 %1。其角标仍为 %2，但业务服务会看到 SCARD 变小，最多从 %3 降到 %4。</numerusform>
        </translation>
    </message>
    <message id="noLimitToMark">
        <source>%1 has no maxmemory, so there is no mark to bring it under.</source>
        <translation>%1 未设置 maxmemory，因此没有可依据的目标水位。</translation>
    </message>
    <message id="markReadVerb">
        <source>Mark read</source>
        <translation>标为已读</translation>
    </message>
    <message id="markReadPurpose">
        <source>Reset badges, as if the users had read their messages.</source>
        <translation>将角标清零，如同用户已读过消息。</translation>
    </message>
    <message id="markReadCommand">
        <source>Mark %1 read</source>
        <translation>将 %1 标为已读</translation>
    </message>
    <message id="markReadKeeps">
        <source>Pins, and the lists that are not selected, stay as they are.</source>
        <translation>方案固定项和未选中的列表保持不变。</translation>
    </message>
    <message id="markReadLoses">
        <source>The badges drop to zero and the ids are forgotten. This cannot be undone.</source>
        <translation>角标会清零，ID 会被丢弃。此操作无法撤销。</translation>
    </message>
    <message id="badgeUnseen">
        <source>it lies where the ring does not look, so nobody sees its badge</source>
        <translation>它不在哈希环所指的位置，因此没人看得到它的角标</translation>
    </message>
    <message id="listsWait" numerus="yes">
        <source>%n lists cannot convert now, because the ids cannot be listed or would not give the same badge. Such a list changes scheme after it is next read or expires.</source>
        <translation>
            <numerusform>%n 个列表目前无法转换，因为其 ID 无法列出，或转换后角标会不同。这类列表会在下次已读或过期后改用新方案。</numerusform>
        </translation>
    </message>
    <message id="listsWaitOrForget" numerus="yes">
        <source>%n lists cannot convert now, because the ids cannot be listed or would not give the same badge. Such a list changes scheme after it is next read or expires, or at once if its ids are forgotten.</source>
        <translation>
            <numerusform>%n 个列表目前无法转换，因为其 ID 无法列出，或转换后角标会不同。这类列表会在下次已读或过期后改用新方案；若丢弃其 ID，则可立即转换。</numerusform>
        </translation>
    </message>
    <message id="migrateVerb">
        <source>Migrate</source>
        <translation>迁移</translation>
    </message>
    <message id="migratePurpose">
        <source>Move lists to another scheme. Badges stay.</source>
        <translation>将列表转为另一种方案，角标不变。</translation>
    </message>
    <message id="migrateForgettingTitle">
        <source>Migrate %1 to %2, forgetting ids</source>
        <translation>将 %1 迁移到 %2，并丢弃 ID</translation>
    </message>
    <message id="migrateTitle">
        <source>Migrate %1 to %2</source>
        <translation>将 %1 迁移到 %2</translation>
    </message>
    <message id="migrateCommand">
        <source>Migrate %1</source>
        <translation>迁移 %1</translation>
    </message>
    <message id="lifetimesMayGrow">
        <source>Every badge stays as it is. A lifetime may grow by up to a seventh of the retention.</source>
        <translation>所有角标保持不变。有效期可能延长，最多延长保留期的七分之一。</translation>
    </message>
    <message id="forgettingLoses">
        <source>Ids that cannot be listed are forgotten, so a repeat of an earlier message would count again.</source>
        <translation>无法列出的 ID 会被丢弃，因此先前的消息若重复到达，会再次计数。</translation>
    </message>
    <message id="hashingLoses">
        <source>A set past the cap keeps only that many of its ids, and ids cannot be listed from this scheme afterwards.</source>
        <translation>超过计数上限的集合只保留上限数量的 ID，且此后无法从该方案中列出 ID。</translation>
    </message>
    <message id="choicesStay">
        <source>Pins and the default stay as they are, so a list starts in its usual scheme again after it is read.</source>
        <translation>方案固定项和默认方案保持不变，因此列表已读后会重新使用其通常的方案。</translation>
    </message>
    <message id="listsWouldGrow" numerus="yes">
        <source>%n lists would use more memory as %1: %2 more in all.</source>
        <translation>
            <numerusform>%n 个列表改为 %1 后会占用更多内存：共增加 %2。</numerusform>
        </translation>
    </message>
    <message id="allWouldGrow">
        <source>These lists would use more memory as %1.</source>
        <translation>这些列表改为 %1 后会占用更多内存。</translation>
    </message>
    <message id="countKeptChanging">
        <source>its count kept changing; were the writers paused?</source>
        <translation>其计数一直在变；写入方是否已暂停？</translation>
    </message>
    <message id="moveCountersVerb">
        <source>Move counters</source>
        <translation>转移计数器</translation>
    </message>
    <message id="moveCountersPurpose">
        <source>Move counts to the counter store, once, with the writers paused.</source>
        <translation>在写入方暂停期间，将计数一次性转移到计数存储。</translation>
    </message>
    <message id="moveCountersTitle">
        <source>Move the counters of %1 to the counter store</source>
        <translation>将 %1 的计数器转移到计数存储</translation>
    </message>
    <message id="moveCountersCommand">
        <source>Move the counters of %1</source>
        <translation>转移 %1的计数器</translation>
    </message>
    <message id="moveCountersLoses">
        <source>Writers that do not use the counter store yet would lose their counts, so pause them first.</source>
        <translation>尚未使用计数存储的写入方会丢失其计数，因此请先暂停它们。</translation>
    </message>
    <message id="addCounterStore">
        <source>the fleet has no counter store; add [counters] to its file first</source>
        <translation>实例组没有计数存储；请先在其文件中添加 [counters]</translation>
    </message>
    <message id="storesAreOne">
        <source>%1 is in the counter store and also a main server, so its counters cannot be moved</source>
        <translation>%1 既属于计数存储，又是主存储的服务器，因此无法转移其计数器</translation>
    </message>
    <message id="packedHasNoCounter">
        <source>a packed or timed list has no counter; migrate it to set-counter or bloom first, with a fleet file that has no [counters]</source>
        <oldsource>a packed list has no counter; migrate it to set-counter or bloom first, with a fleet file that has no [counters]</oldsource>
        <translation>packed 或 timed 列表没有计数器；请先用不含 [counters] 的实例组文件将其迁移到 set-counter 或 bloom</translation>
    </message>
    <message id="otherCountThere">
        <source>the counter store holds another count, %1; were the writers paused?</source>
        <translation>计数存储中已有另一个计数 %1；写入方是否已暂停？</translation>
    </message>
    <message id="counterStoreRefused">
        <source>the counter store did not take the count; is it full?</source>
        <translation>计数存储未接受该计数；是否已写满？</translation>
    </message>
    <message id="counterMovedOn">
        <source>its count or expiry time is not as the job left it</source>
        <translation>其计数或过期时间在任务之后已有变化</translation>
    </message>
    <message id="mainStoreRefused">
        <source>the main store did not take the count; is it full?</source>
        <translation>主存储未接受该计数；是否已写满？</translation>
    </message>
    <message id="jobIsRunning">
        <source>job %1 is running</source>
        <translation>任务 %1 正在运行</translation>
    </message>
    <message id="undoneAlready">
        <source>job %1 has been undone already</source>
        <translation>任务 %1 已被撤销</translation>
    </message>
    <message id="cannotBeUndone">
        <source>job %1 (%2) cannot be undone</source>
        <translation>任务 %1（%2）无法撤销</translation>
    </message>
    <message id="undoSkips">
        <source>It skips %1 that moved on after the job.</source>
        <translation>会跳过任务之后又有变化的 %1。</translation>
    </message>
    <message id="undoVerb">
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message id="undoTitle">
        <source>Undo job %1</source>
        <translation>撤销任务 %1</translation>
    </message>
    <message id="undoCommand">
        <source>Restore %1</source>
        <translation>恢复 %1</translation>
    </message>
    <message id="undoKeeps">
        <source>Whatever has moved on since the job is skipped, so no newer write is lost.</source>
        <oldsource>Whatever has moved on since the job is skipped, so no newer write is lost and no badge changes.</oldsource>
        <translation>任务之后已有变化的内容会被跳过，因此不会丢失较新的写入。</translation>
    </message>
    <message id="undoLoses">
        <source>The memory that the job freed is taken again. An undo cannot be undone.</source>
        <translation>该任务释放的内存会被重新占用。撤销本身无法再撤销。</translation>
    </message>
    <message id="undoNeedsJournal">
        <source>an undo needs the journal, and the number of a job in it</source>
        <translation>撤销需要本地日志，以及其中某个任务的编号</translation>
    </message>
    <message id="jobWas">
        <source>Job %1 was: %2.</source>
        <translation>任务 %1 的内容：%2。</translation>
    </message>
    <message id="neverChanged">
        <source>the job did not change it after all</source>
        <translation>该任务实际上并未更改它</translation>
    </message>
    <message id="replayVerb">
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message id="replayPurpose">
        <source>Feed a CSV log of messages into the fleet.</source>
        <translation>将 CSV 消息日志写入实例组。</translation>
    </message>
    <message id="replayCommand">
        <source>Replay %1</source>
        <translation>回放 %1</translation>
    </message>
    <message id="replayKeeps">
        <source>A message whose id is remembered is not counted again.</source>
        <translation>ID 已被记住的消息不会再次计数。</translation>
    </message>
    <message id="replayLoses">
        <source>Badges change as the log says. This cannot be undone.</source>
        <translation>角标会按消息日志的内容改变。此操作无法撤销。</translation>
    </message>
    <message id="replayStopped">
        <source>the replay was stopped</source>
        <translation>回放已停止</translation>
    </message>
    <message id="replayedUpTo">
        <source>%1; the rows before it were replayed: %2</source>
        <translation>%1；此前的行已回放：%2</translation>
    </message>
    <message id="onLine">
        <source>line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message id="listMovedOn">
        <source>its count, ids or expiry time are not as the job left them</source>
        <translation>其计数、ID 或过期时间在任务之后已有变化</translation>
    </message>
    <message id="checkedAgain">
        <source>Some changes had been sent without an answer on record. Those lists were checked again.</source>
        <translation>部分更改已发出，但没有记录到响应。已重新检查这些列表。</translation>
    </message>
    <message id="listKeptChanging">
        <source>it kept changing while it was being saved</source>
        <translation>保存期间它一直在变化</translation>
    </message>
    <message id="unpinsUsers" numerus="yes">
        <source>It unpins %n users, since %1 is the fleet&apos;s default.</source>
        <translation>
            <numerusform>会为 %n 个用户取消固定，因为 %1 就是实例组的默认方案。</numerusform>
        </translation>
    </message>
    <message id="pinsUsers" numerus="yes">
        <source>It pins %n users to %1, so that their new lists start there too.</source>
        <translation>
            <numerusform>会将 %n 个用户固定到 %1，使其新列表也使用该方案。</numerusform>
        </translation>
    </message>
    <message id="defaultNotRestored">
        <source>the default scheme is not put back: %1</source>
        <translation>默认方案未恢复：%1</translation>
    </message>
    <message id="pinNotRestored">
        <source>the pin of user %1 is not put back: %2</source>
        <translation>用户 %1 的方案固定项未恢复：%2</translation>
    </message>
    <message id="usersNotPinned">
        <source>Users for whom no list was found are not pinned.</source>
        <translation>未找到列表的用户不会被固定。</translation>
    </message>
    <message id="defaultBecomes">
        <source>The fleet&apos;s default scheme becomes %1.</source>
        <translation>实例组的默认方案将变为 %1。</translation>
    </message>
    <message id="removesPins" numerus="yes">
        <source>It removes %n pins.</source>
        <translation>
            <numerusform>会移除 %n 个方案固定项。</numerusform>
        </translation>
    </message>
    <message id="filtersBecomeSets">
        <source>A list whose filter is dropped goes on as set-counter, which has no bound, unless its user is pinned to another scheme. Migrating it to timed and forgetting its ids avoids that.</source>
        <oldsource>A list whose filter is dropped goes on as set-counter, which has no bound, unless its user is pinned to another scheme. Migrating it to packed and forgetting its ids avoids that.</oldsource>
        <translation>过滤器被删除的列表会以没有上限的 set-counter 继续，除非其用户被固定到其他方案。将其迁移到 timed 并遗忘 ID 可以避免这一点。</translation>
    </message>
    <message id="defaultGoesBack">
        <source>The fleet&apos;s default scheme goes back to what it was, unless it has been changed since.</source>
        <translation>实例组的默认方案将恢复原值，除非此后又被更改过。</translation>
    </message>
    <message id="pinsGoBack" numerus="yes">
        <source>The pins of %n users go back to what they were, unless changed since.</source>
        <translation>
            <numerusform>%n 个用户的方案固定项将恢复原值，除非此后又被更改过。</numerusform>
        </translation>
    </message>
    <message id="usersWithoutLists" numerus="yes">
        <source>No list was found for %n users of those named: %1.</source>
        <translation>
            <numerusform>指定的用户中有 %n 个未找到列表：%1。</numerusform>
        </translation>
    </message>
    <message id="usersWithoutSuchLists" numerus="yes">
        <source>No list of those types was found for %n users of those named: %1.</source>
        <translation>
            <numerusform>指定的用户中有 %n 个未找到这些类型的列表：%1。</numerusform>
        </translation>
    </message>
    <message id="andOthers">
        <source>%1 and more</source>
        <translation>%1 等</translation>
    </message>
    <message id="removedStagingKey">
        <source>It removed a temporary key that a killed job had left on %1.</source>
        <translation>已删除被强杀的任务遗留在 %1 上的一个临时键。</translation>
    </message>
    <message id="shardUnsearched">
        <source>Not every shard could be searched: %1.</source>
        <translation>未能搜索所有分片：%1。</translation>
    </message>
    <message id="restartLostChanges">
        <source>%1 restarted during the job, and may have lost what was changed there</source>
        <translation>%1 在任务期间重启过，其上的更改可能已丢失</translation>
    </message>
    <message id="restartRedone">
        <source>%1 restarted during the job, so the job went over it again.</source>
        <translation>%1 在任务期间重启过，因此任务对其重新处理了一遍。</translation>
    </message>
    <message id="journalFailed">
        <source>%1. Lists that it cannot save are not touched; --no-journal runs without undo</source>
        <translation>%1。无法保存的列表不会被改动；使用 --no-journal 可以运行，但无法撤销</translation>
    </message>
    <message id="primariesChanged">
        <source>The fleet&apos;s primaries changed during the job. Changes that had not reached a replica may be lost; a new preview shows what is left to do.</source>
        <translation>任务期间实例组的主节点发生了变化。尚未同步到从节点的更改可能已丢失；重新预览可查看还有哪些未完成。</translation>
    </message>
    <message id="stoppedAnswering">
        <source>%1 has stopped answering, so it may not have kept what was changed there</source>
        <translation>%1 已停止响应，其上的更改可能没有保留下来</translation>
    </message>
    <message id="cannotBeResumed">
        <source>job %1 is %2, and cannot be resumed</source>
        <translation>任务 %1 的状态为“%2”，无法继续</translation>
    </message>
    <message id="assumesSettings">
        <source>The fleet is not published and no writer has announced itself, so this assumes %1 and %2.</source>
        <translation>实例组未发布，也没有写入方登记，因此这里假定 %1 且 %2。</translation>
    </message>
    <message id="previewCancelled">
        <source>the preview was cancelled</source>
        <translation>预览已取消</translation>
    </message>
    <message id="journalTooSmall">
        <source>The journal would need %1, and its limit is %2. Raise UNREAD_JOURNAL_LIMIT_MB, narrow the job, or run it without undo.</source>
        <translation>本地日志需要 %1，而其上限为 %2。请调高 UNREAD_JOURNAL_LIMIT_MB、缩小任务范围，或以不可撤销的方式运行。</translation>
    </message>
    <message id="memoryUnknown">
        <source>%1 does not tell its memory, so make sure that it has room for %2 more.</source>
        <translation>%1 不提供内存信息，请自行确认它还能容纳 %2。</translation>
    </message>
    <message id="noRoomForJob">
        <source>%1 has no room for this: it needs about %2, and has %3 to spare under its maxmemory. Free some memory, or raise the limit</source>
        <translation>%1 空间不足：需要约 %2，而其 maxmemory 之下只剩 %3 可用。请释放一些内存，或调高上限</translation>
    </message>
    <message id="stopsShortOfLimit">
        <source>%1: the job stops short of its maxmemory of %2; free some memory or raise it</source>
        <translation>%1：任务在达到其 maxmemory（%2）之前停止；请释放一些内存，或调高上限</translation>
    </message>
    <message id="cannotTakeLease">
        <source>cannot take the lease for bulk jobs: %1</source>
        <translation>无法获取批量任务的租约：%1</translation>
    </message>
    <message id="leaseHeld">
        <source>another bulk job holds this fleet&apos;s lease: %1. If its process has died, the lease runs out in %2</source>
        <translation>另一个批量任务持有此实例组的租约：%1。如果其进程已终止，租约将在 %2后到期</translation>
    </message>
    <message id="journalDamaged">
        <source>the journal is damaged</source>
        <translation>本地日志已损坏</translation>
    </message>
    <message id="jobIncompleteInJournal">
        <source>the journal no longer has all of job %1</source>
        <translation>本地日志中任务 %1 的内容已不完整</translation>
    </message>
    <message id="scratchFile">
        <source>a scratch file for the job&apos;s lists</source>
        <translation>存放任务列表的临时文件</translation>
    </message>
    <message id="theJournal">
        <source>the journal</source>
        <translation>本地日志</translation>
    </message>
    <message id="jobDamaged">
        <source>the journal&apos;s job %1 is damaged: %2</source>
        <translation>本地日志中的任务 %1 已损坏：%2</translation>
    </message>
    <message id="badJournalLimit">
        <source>UNREAD_JOURNAL_LIMIT_MB is %1; it must be a whole number of MiB</source>
        <translation>UNREAD_JOURNAL_LIMIT_MB 为 %1；它必须是以 MiB 为单位的整数</translation>
    </message>
    <message id="noSuchJob">
        <source>the journal has no job %1</source>
        <translation>本地日志中没有任务 %1</translation>
    </message>
    <message id="jobOfOtherFleet">
        <source>job %1 ran on another fleet, %2, or with other addresses or keys; publishing a fleet keeps its jobs through such a change</source>
        <translation>任务 %1 是在另一个实例组 %2 上运行的，或当时使用了其他地址或键；实例组发布后，即使有这类变化也能保留其任务</translation>
    </message>
    <message id="cannotLockJob">
        <source>cannot write beside the journal %1</source>
        <translation>无法写入本地日志 %1 所在的目录</translation>
    </message>
    <message id="journalFull">
        <source>the journal has no room for %1 more within its limit of %2, which UNREAD_JOURNAL_LIMIT_MB sets</source>
        <translation>本地日志无法再容纳 %1，其上限为 %2，由 UNREAD_JOURNAL_LIMIT_MB 设定</translation>
    </message>
    <message id="readNotLogged">
        <source>this read is not logged: %1</source>
        <translation>此次标为已读未记入日志：%1</translation>
    </message>
    <message id="templateTakesUser">
        <source>this template takes &lt;user&gt; alone, as in follows:&lt;user&gt;</source>
        <translation>此模板只接受 &lt;user&gt;，如 follows:&lt;user&gt;</translation>
    </message>
    <message id="questionStopped">
        <source>the question was stopped</source>
        <translation>查询已停止</translation>
    </message>
    <message id="followsTooMany" numerus="yes">
        <source>user %1 follows more than the limit of %n users</source>
        <translation>
            <numerusform>用户 %1 关注的人数超过了 %n 的上限</numerusform>
        </translation>
    </message>
    <message id="keyOnTwoShards">
        <source>key %1 is on both %2 and %3; say which instance is meant</source>
        <translation>键 %1 同时存在于 %2 和 %3；请指明实例</translation>
    </message>
    <message id="hasNoMembers">
        <source>%1: key %2 holds the wrong type: a %3, not a set or a sorted set</source>
        <translation>%1：键 %2 类型错误：它是 %3，不是集合或有序集合</translation>
    </message>
    <message id="emptyPattern">
        <source>the pattern is empty; * matches every key</source>
        <translation>匹配模式为空；* 可匹配所有键</translation>
    </message>
    <message id="tooManyMembers" numerus="yes">
        <source>this would read %n members into memory; the limit is %1</source>
        <translation>
            <numerusform>此操作会将 %n 个成员读入内存；上限为 %1</numerusform>
        </translation>
    </message>
    <message id="keysOutOfRange">
        <source>name from 1 to 1,000 keys to combine</source>
        <translation>请指定 1 到 1,000 个参与运算的键</translation>
    </message>
    <message id="tooBigToSave">
        <source>key %1 is a %2 too big to save without stalling its server; --no-journal goes ahead without undo</source>
        <translation>键 %1（%2）太大，保存它会阻塞服务器；使用 --no-journal 可以继续，但无法撤销</translation>
    </message>
    <message id="nameTheKey">
        <source>name the key to change</source>
        <translation>请指定要更改的键</translation>
    </message>
    <message id="nameAMember">
        <source>name at least one member</source>
        <translation>请至少指定一个成员</translation>
    </message>
    <message id="nameTheNewKey">
        <source>the new key needs a name</source>
        <translation>请为新键命名</translation>
    </message>
    <message id="badScore">
        <source>a score must be a number such as 2.5, not %1</source>
        <translation>分值必须是数字（如 2.5），不能是 %1</translation>
    </message>
    <message id="keyIsUnreadData">
        <source>Key %1 is unread data of user %2. Unlike a clear or a migration, changing it can change their badge.</source>
        <translation>键 %1 是用户 %2 的未读数据。与清除 ID 或迁移不同，更改它可能改变该用户的角标。</translation>
    </message>
    <message id="keySteersFleet">
        <source>Key %1 steers the fleet&apos;s writers or its jobs.</source>
        <translation>键 %1 控制着实例组的写入方或任务。</translation>
    </message>
    <message id="setHasNoScores">
        <source>key %1 is a plain set, whose members have no score</source>
        <translation>键 %1 是普通集合，其成员没有分值</translation>
    </message>
    <message id="needsScore">
        <source>key %1 is a sorted set, so its members need a score</source>
        <translation>键 %1 是有序集合，其成员需要分值</translation>
    </message>
    <message id="memberMovedOn">
        <source>it is not as the job left it</source>
        <translation>它在任务之后已有变化</translation>
    </message>
    <message id="memberKeepsChanging">
        <source>somebody else keeps changing it</source>
        <translation>其他人一直在更改它</translation>
    </message>
    <message id="keyExpired">
        <source>its key has expired since</source>
        <translation>其所在的键此后已过期</translation>
    </message>
    <message id="keyOfSize" numerus="yes">
        <source>Key %1 on %2: a %3 of size %n.</source>
        <translation>
            <numerusform>%2 上的键 %1：类型 %3，大小 %n。</numerusform>
        </translation>
    </message>
    <message id="keyOfType">
        <source>Key %1 on %2: a %3.</source>
        <translation>%2 上的键 %1：类型 %3。</translation>
    </message>
    <message id="keyMovedOn">
        <source>the key is not as the job left it</source>
        <translation>该键在任务之后已有变化</translation>
    </message>
    <message id="emptyResult">
        <source>the result is empty, and a server keeps no empty set</source>
        <translation>结果为空，而服务器不保存空集合</translation>
    </message>
    <message id="noSuchKey">
        <source>there is no such key</source>
        <translation>该键不存在</translation>
    </message>
    <message id="keyExists">
        <source>key %1 exists already on %2</source>
        <translation>键 %1 已存在于 %2</translation>
    </message>
    <message id="resultSize" numerus="yes">
        <source>The result has %n members.</source>
        <translation>
            <numerusform>结果有 %n 个成员。</numerusform>
        </translation>
    </message>
    <message id="keyKeptChanging">
        <source>it kept changing while it was being saved, and was left alone</source>
        <translation>保存期间它一直在变化，因此未作改动</translation>
    </message>
    <message id="changeVerb">
        <source>Change</source>
        <translation>更改</translation>
    </message>
    <message id="memberEditKeeps">
        <source>The other members and the key&apos;s lifetime stay as they are.</source>
        <translation>其他成员和键的有效期保持不变。</translation>
    </message>
    <message id="keyEditKeeps">
        <source>Every other key stays as it is.</source>
        <translation>其他所有键保持不变。</translation>
    </message>
    <message id="scoreTitle">
        <source>Give %1 the score %2 in %3</source>
        <translation>将 %3 中 %1 的分值设为 %2</translation>
    </message>
    <message id="addTitle">
        <source>Add %1 to %2</source>
        <translation>向 %2 添加 %1</translation>
    </message>
    <message id="addCommand">
        <source>Add %1</source>
        <translation>添加 %1</translation>
    </message>
    <message id="scoreLoses">
        <source>Members that it has already lose their scores.</source>
        <translation>已有的成员会失去原来的分值。</translation>
    </message>
    <message id="removeTitle">
        <source>Remove %1 from %2</source>
        <translation>从 %2 移除 %1</translation>
    </message>
    <message id="removeCommand">
        <source>Remove %1</source>
        <translation>移除 %1</translation>
    </message>
    <message id="removeLoses">
        <source>The members go, and with its last member so does the key.</source>
        <translation>这些成员会被移除；最后一个成员移除后，键也随之消失。</translation>
    </message>
    <message id="deleteCommand">
        <source>Delete %1</source>
        <translation>删除 %1</translation>
    </message>
    <message id="deleteLoses">
        <source>All that the keys hold is gone from the servers.</source>
        <translation>这些键的全部内容都会从服务器上删除。</translation>
    </message>
    <message id="replaceCommand">
        <source>Replace %1</source>
        <translation>替换 %1</translation>
    </message>
    <message id="storeCommand">
        <source>Store %1</source>
        <translation>存储 %1</translation>
    </message>
    <message id="replaceLoses">
        <source>What %1 holds now is replaced, and so is its lifetime.</source>
        <translation>%1 现有的内容及其有效期都会被替换。</translation>
    </message>
    <message id="storeTitle">
        <source>Store %1 as %2</source>
        <translation>将 %1存为 %2</translation>
    </message>
    <message id="unionOf">
        <source>the union of %1</source>
        <translation>%1 的并集</translation>
    </message>
    <message id="intersectionOf">
        <source>the intersection of %1</source>
        <translation>%1 的交集</translation>
    </message>
    <message id="differenceOf">
        <source>the difference of %1</source>
        <translation>%1 的差集</translation>
    </message>
    <message id="filterTooBig">
        <source>such a filter would have more than 1048576 bits</source>
        <translation>这样的过滤器会超过 1048576 位</translation>
    </message>
    <message id="theValue">
        <source>the value</source>
        <translation>该值</translation>
    </message>
    <message id="filterNamed">
        <source>filter %1</source>
        <translation>过滤器 %1</translation>
    </message>
    <message id="packedValueNamed">
        <source>the packed value %1</source>
        <translation>packed 值 %1</translation>
    </message>
    <message id="filterTooLong">
        <source>%1 is longer than the Bloom settings allow; check [bloom]</source>
        <translation>%1 超过了布隆设置允许的长度；请检查 [bloom]</translation>
    </message>
    <message id="laterFilter">
        <source>%1 has format version %2; upgrade to read it</source>
        <translation>%1 的格式版本为 %2；请升级后再读取</translation>
    </message>
    <message id="damagedGeometry">
        <source>%1 has a damaged geometry record</source>
        <translation>%1 的参数记录已损坏</translation>
    </message>
    <message id="damagedValue">
        <source>%1 is damaged, and was left alone</source>
        <translation>%1 已损坏，未作改动</translation>
    </message>
    <message id="laterPackedValue">
        <source>%1 has format version %2, which this release cannot read; it was left alone</source>
        <translation>%1 的格式版本为 %2，当前版本无法读取；未作改动</translation>
    </message>
    <message id="plainSetIsCount">
        <source>this plain set is the count itself, and the service that writes it would not read a counter; a cleanup can cut it down and keep the badge</source>
        <translation>这个普通集合本身就是计数，写入它的服务不会读取计数器；清理可以裁剪它并保持角标不变</translation>
    </message>
    <message id="externalScheme">
        <source>another service writes these keys and would not follow a change of scheme; move it to our scripts and set writers = &quot;scripts&quot; first</source>
        <translation>这些键由其他服务写入，它不会跟随方案的变更；请先让它改用本项目的脚本，并设置 writers = &quot;scripts&quot;</translation>
    </message>
    <message id="counterStoreSchemes">
        <source>a fleet with a counter store has only set-counter and bloom</source>
        <translation>带计数存储的实例组只能使用 set-counter 和 bloom</translation>
    </message>
    <message id="emptyName">
        <source>%1 must not be empty</source>
        <translation>%1 不能为空</translation>
    </message>
    <message id="nameTooLong">
        <source>%1 is %2 bytes long; the limit is %3</source>
        <translation>%1 长 %2 字节；上限为 %3</translation>
    </message>
    <message id="unknownType">
        <source>unknown type %1; the fleet&apos;s types are: %2</source>
        <translation>未知类型 %1；实例组的类型有：%2</translation>
    </message>
    <message id="schemeNeedsCounter">
        <source>with [counters], %1 must be set-counter or bloom</source>
        <translation>使用 [counters] 时，%1 必须是 set-counter 或 bloom</translation>
    </message>
    <message id="tooManyTypes">
        <source>%1 may name at most 256 types</source>
        <translation>%1 最多可列出 256 种类型</translation>
    </message>
    <message id="typeTwice">
        <source>%1 names a type twice</source>
        <translation>%1 中有重复的类型</translation>
    </message>
    <message id="keysScattered">
        <source>%1 = &quot;key&quot; scatters a user&apos;s keys, so it needs [keys] with writers = &quot;external&quot;</source>
        <translation>%1 = &quot;key&quot; 会分散同一用户的键，因此需要 [keys] 并设置 writers = &quot;external&quot;</translation>
    </message>
    <message id="needsCounterTemplate">
        <source>[counters] needs a counter template in [keys]</source>
        <translation>[counters] 需要 [keys] 中有 counter 模板</translation>
    </message>
    <message id="laterRecord">
        <source>the fleet&apos;s record has format version %1; upgrade to read it</source>
        <translation>实例组的发布记录的格式版本为 %1；请升级后再读取</translation>
    </message>
    <message id="damagedRecord">
        <source>the fleet&apos;s record in &apos;ur:fleet&apos; is damaged, or from a later release</source>
        <translation>&apos;ur:fleet&apos; 中的发布记录已损坏，或来自更新的版本</translation>
    </message>
    <message id="publishedMeanwhile">
        <source>%1: somebody else has just published this fleet; look again</source>
        <translation>%1：其他人刚刚发布了此实例组；请重新查看</translation>
    </message>
    <message id="badNameEncoding">
        <source>%1 must be &quot;plain&quot; or &quot;jdk&quot;</source>
        <translation>%1 必须是 &quot;plain&quot; 或 &quot;jdk&quot;</translation>
    </message>
    <message id="templateNeedsScripts">
        <source>the %1 template needs writers = &quot;scripts&quot;</source>
        <translation>%1 模板需要 writers = &quot;scripts&quot;</translation>
    </message>
    <message id="templateHasType">
        <source>the %1 template is one key for all types, so it cannot hold &lt;type&gt;</source>
        <translation>%1 模板是所有类型共用的一个键，因此不能包含 &lt;type&gt;</translation>
    </message>
    <message id="templateLacksType">
        <source>the %1 template has no &lt;type&gt;, so types must name exactly one type</source>
        <translation>%1 模板不含 &lt;type&gt;，因此 types 必须恰好列出一种类型</translation>
    </message>
    <message id="templateRepeated">
        <source>the %1 template is the same as another</source>
        <translation>%1 模板与另一个模板相同</translation>
    </message>
    <message id="needsIdTemplate">
        <source>[keys] needs a template: set, sorted_set, list, hash, counter or bloom</source>
        <oldsource>[keys] needs a set or a bloom template</oldsource>
        <translation>[keys] 需要一个模板：set、sorted_set、list、hash、counter 或 bloom</translation>
    </message>
    <message id="filterNeedsCounter">
        <source>the %1 template needs a counter template, since a filter gives no count</source>
        <translation>%1 模板需要搭配 counter 模板，因为过滤器不提供计数</translation>
    </message>
    <message id="templateMarks">
        <source>the key template %1 must hold &lt;user&gt; once, and &lt;type&gt; at most once</source>
        <translation>键模板 %1 必须包含一个 &lt;user&gt;，且最多包含一个 &lt;type&gt;</translation>
    </message>
    <message id="templateSeparator">
        <source>the key template %1 needs a separator between &lt;user&gt; and &lt;type&gt;</source>
        <translation>键模板 %1 的 &lt;user&gt; 和 &lt;type&gt; 之间需要分隔符</translation>
    </message>
    <message id="templateMatchesAll">
        <source>the key template %1 would match every key</source>
        <translation>键模板 %1 会匹配所有键</translation>
    </message>
    <message id="noSuchTemplate">
        <source>[keys] has no %1 template</source>
        <translation>[keys] 中没有 %1 模板</translation>
    </message>
    <message id="noHome">
        <source>no shard has key %1, and the fleet&apos;s ring cannot say where it belongs; only lists that exist can be changed</source>
        <translation>所有分片上都没有键 %1，实例组的哈希环也无法确定它的位置；只能更改已存在的列表</translation>
    </message>
    <message id="proxyScatters">
        <source>%1: this proxy sends one user&apos;s keys to different servers, which would lose badges; give it hash_tag &quot;{}&quot;, or list the servers behind it in urls</source>
        <translation>%1：此代理会把同一用户的键发往不同的服务器，导致角标丢失；请为它设置 hash_tag &quot;{}&quot;，或在 urls 中列出其后端服务器</translation>
    </message>
    <message id="tooManyStoredTypes">
        <source>the fleet has more than 10,000 types, so a user&apos;s lists cannot all be found; name the type, or check the key templates</source>
        <translation>实例组的类型超过 10,000 种，无法找全一个用户的列表；请指明类型，或检查键模板</translation>
    </message>
    <message id="slotsDiffer">
        <source>the keys of user %1 lie in different slots; writers = &quot;scripts&quot; needs {&lt;user&gt;} in every template</source>
        <translation>用户 %1 的键位于不同的槽位；writers = &quot;scripts&quot; 要求每个模板都包含 {&lt;user&gt;}</translation>
    </message>
    <message id="tooFewAnswers">
        <source>unexpected reply: a script answered for too few lists</source>
        <translation>意外的响应：脚本返回的列表数量不足</translation>
    </message>
    <message id="notACount">
        <source>counter %1 does not hold a count, but %2</source>
        <translation>计数器 %1 的值不是计数，而是 %2</translation>
    </message>
    <message id="negativeCounter">
        <source>counter %1 holds %2, which counts as 0</source>
        <translation>计数器 %1 的值为 %2，按 0 计</translation>
    </message>
    <message id="notASet">
        <source>key %1 holds a %2, not a set</source>
        <translation>键 %1 的类型是 %2，不是集合</translation>
    </message>
    <message id="notAFilter">
        <source>key %1 holds a %2, not a filter</source>
        <translation>键 %1 的类型是 %2，不是过滤器</translation>
    </message>
    <message id="notACounter">
        <source>key %1 holds a %2, not a counter</source>
        <translation>键 %1 的类型是 %2，不是计数器</translation>
    </message>
    <message id="notAPackedValue">
        <source>key %1 holds a %2, not a user&apos;s lists</source>
        <oldsource>key %1 holds a %2, not a packed value</oldsource>
        <translation>键 %1 的类型是 %2，不是用户的列表</translation>
    </message>
    <message id="notAPin">
        <source>key %1 holds a %2, not a pin</source>
        <translation>键 %1 的类型是 %2，不是方案固定项</translation>
    </message>
    <message id="wrongType">
        <source>%1: key %2 holds the wrong type</source>
        <translation>%1：键 %2 类型错误</translation>
    </message>
    <message id="unknownDefault">
        <source>%1: key &apos;ur:default&apos; holds %2, which is no scheme that this release knows</source>
        <translation>%1：键 &apos;ur:default&apos; 的值为 %2，不是当前版本已知的方案</translation>
    </message>
    <message id="mayBeUncounted">
        <source>%1; the id is remembered, but may not have been counted</source>
        <translation>%1；该 ID 已被记住，但可能未被计数</translation>
    </message>
    <message id="mayStillCount">
        <source>%1; the id is forgotten, but may still be counted</source>
        <translation>%1；该 ID 已被丢弃，但可能仍在计数中</translation>
    </message>
    <message id="idsRemain">
        <source>%1; the ids are still remembered and will swallow repeats, so mark the list read again</source>
        <translation>%1；这些 ID 仍被记住，再次出现时会被当作重复而漏计，因此请再次将列表标为已读</translation>
    </message>
    <message id="ownCodeIncomplete">
        <source>the old side needs all of record, count and markRead</source>
        <translation>旧的一侧必须同时提供 record、count 和 markRead</translation>
    </message>
    <message id="ownCodeLacks">
        <source>the service&apos;s own code has no %1</source>
        <translation>业务服务的自有代码没有 %1</translation>
    </message>
    <message id="ownCodeNeedsTypes">
        <source>beside the service&apos;s own code, a call for every type needs types in the new fleet file</source>
        <translation>与业务服务的自有代码并用时，针对所有类型的调用要求新实例组文件中设置 types</translation>
    </message>
    <message id="targetNeedsScripts">
        <source>the new fleet must be written by the scripts alone: no [counters], no writers = &quot;external&quot; and no ring = &quot;search&quot;</source>
        <translation>新实例组必须只由脚本写入：不能有 [counters]、writers = &quot;external&quot; 或 ring = &quot;search&quot;</translation>
    </message>
    <message id="targetLacksType">
        <source>the new fleet&apos;s types lack %1</source>
        <translation>新实例组的 types 缺少 %1</translation>
    </message>
    <message id="sameFleetTwice">
        <source>both fleets name and place lists alike, and share %1. To change cap or retention in place, publish them; to replace one server, make the new one its replica</source>
        <translation>两个实例组对列表的命名和放置方式相同，且共用 %1。若要原地更改 cap 或 retention，请发布新设置；若要替换某台服务器，请将新服务器设为它的从节点</translation>
    </message>
    <message id="keysOverlap">
        <source>both fleets are on %1, and some of their keys have the same names. Give the new fleet names of its own, or exactly those of an old fleet that the scripts write. Such a fleet can also migrate in place</source>
        <translation>两个实例组都在 %1 上，且部分键名相同。请让新实例组使用自己的键名，或与由脚本写入的旧实例组完全相同的键名。这样的实例组也可以原地迁移</translation>
    </message>
    <message id="targetHasLists">
        <source>The new fleet already has lists</source>
        <translation>新实例组中已有列表</translation>
    </message>
    <message id="copyDropsLists">
        <source>A copy drops every list that the old fleet lacks.</source>
        <translation>复制会删除旧实例组中没有的所有列表。</translation>
    </message>
    <message id="checkTarget">
        <source>Check that the new fleet file names the right servers and database.</source>
        <translation>请检查新实例组文件中的服务器和数据库是否正确。</translation>
    </message>
    <message id="sharingChanged">
        <source>The fleets do not share the servers that they shared during the copy; check both files.</source>
        <translation>两个实例组共用的服务器与复制时不同；请检查两个文件。</translation>
    </message>
    <message id="fleetOnShards" numerus="yes">
        <source>%1, %2 on %n shards</source>
        <oldsource>%1, %n shards</oldsource>
        <translation>
            <numerusform>%1，%2，%n 个分片</numerusform>
        </translation>
    </message>
    <message id="compareStopped">
        <source>the compare was stopped</source>
        <translation>比对已停止</translation>
    </message>
    <message id="moveIsOver">
        <source>the move is finished, so the old fleet is out of date</source>
        <translation>搬迁已完成，旧实例组的数据已过时</translation>
    </message>
    <message id="moveIsAt">
        <source>the move is %1, and this step needs it to be %2</source>
        <translation>搬迁处于 %1 阶段，而此步骤要求处于 %2 阶段</translation>
    </message>
    <message id="copySuperseded">
        <source>the move has gone to another phase, or another copy has started</source>
        <translation>搬迁已进入其他阶段，或另一次复制已开始</translation>
    </message>
    <message id="writerLags">
        <source>The writer on %1 is still in the phase %2.</source>
        <translation>%1 上的写入方仍处于 %2 阶段。</translation>
    </message>
    <message id="writerIgnoresMove">
        <source>The writer on %1 does not follow the move; deploy it with Moving.</source>
        <translation>%1 上的写入方未跟随搬迁；请使用 Moving 部署它。</translation>
    </message>
    <message id="noFollowers">
        <source>No writer has announced that it follows the move. A service with code of its own goes on using the old fleet until it is deployed with Moving.</source>
        <translation>没有写入方声明跟随此次搬迁。使用自有代码的业务服务在用 Moving 部署之前，会继续使用旧实例组。</translation>
    </message>
    <message id="notCompared">
        <source>No compare has ended since the copy began.</source>
        <translation>复制开始以来还没有完成过比对。</translation>
    </message>
    <message id="otherSource">
        <source>the move into the new fleet is from another fleet. If this is the same one under other addresses, name it by those that the copy was given.</source>
        <translation>搬入新实例组的是另一个实例组。如果只是同一实例组换了地址，请使用复制时所用的地址。</translation>
    </message>
    <message id="defaultComesFirst">
        <source>The new fleet&apos;s servers hold the default scheme %1, which comes before its file&apos;s %2. Setting the default changes that.</source>
        <translation>新实例组的服务器上存有默认方案 %1，它优先于文件中的 %2。设置默认方案可改变这一点。</translation>
    </message>
    <message id="stepRefused">
        <source>refused. %1</source>
        <translation>已拒绝。%1</translation>
    </message>
    <message id="writersDidNotFollow">
        <source>the phase is %1, but not every writer has confirmed that. %2</source>
        <translation>当前阶段是 %1，但还有写入方没有确认。%2</translation>
    </message>
    <message id="switchEffect">
        <source>Writers read badges from the new fleet, and go on writing to both.</source>
        <translation>写入方改从新实例组读取角标，并继续双写。</translation>
    </message>
    <message id="backToCopying">
        <source>Writers read badges from the old fleet again, and go on writing to both.</source>
        <translation>写入方改回从旧实例组读取角标，并继续双写。</translation>
    </message>
    <message id="backToIdle">
        <source>Writers use only the old fleet. The next copy starts afresh.</source>
        <translation>写入方只使用旧实例组。下一次复制会从头开始。</translation>
    </message>
    <message id="finishEffect">
        <source>Writers use only the new fleet. From then on there is no way back.</source>
        <translation>写入方只使用新实例组。此后无法回退。</translation>
    </message>
    <message id="copyVerb">
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message id="copyTitle">
        <source>Copy the lists to %1</source>
        <translation>将列表复制到 %1</translation>
    </message>
    <message id="copyCommand">
        <source>Copy %1</source>
        <translation>复制 %1</translation>
    </message>
    <message id="copyKeeps">
        <source>The old fleet keeps its lists. Badges and lifetimes are carried over.</source>
        <oldsource>The old fleet stays as it is. Badges and lifetimes are carried over.</oldsource>
        <translation>旧实例组保留其列表。角标和有效期都会带过去。</translation>
    </message>
    <message id="copyLoses">
        <source>What the new fleet holds is replaced by the old fleet&apos;s lists.</source>
        <translation>新实例组现有的内容会被旧实例组的列表替换。</translation>
    </message>
    <message id="copyStartsWriting">
        <source>Writers that follow the move start writing to both fleets.</source>
        <translation>跟随搬迁的写入方开始同时写入两个实例组。</translation>
    </message>
    <message id="oldIsPublished">
        <source>The fleets share servers, so the old fleet&apos;s settings are published beside the new one&apos;s.</source>
        <translation>两个实例组共用服务器，因此旧实例组的设置会与新实例组的一并发布。</translation>
    </message>
    <message id="storedAs">
        <source>The lists are stored as %1.</source>
        <translation>列表以 %1 方案存储。</translation>
    </message>
    <message id="listsStayPut" numerus="yes">
        <source>%n lists lie on servers of both fleets, and stay where they are.</source>
        <translation>
            <numerusform>%n 个列表位于两个实例组共用的服务器上，留在原处。</numerusform>
        </translation>
    </message>
    <message id="onlyCountsCarried" numerus="yes">
        <source>The ids of %n lists cannot be listed, so only their counts are carried. After the switch, a repeat of an earlier message counts once more.</source>
        <translation>
            <numerusform>%n 个列表的 ID 无法列出，因此只复制其计数。切换后，先前的消息若重复到达，会多计一次。</numerusform>
        </translation>
    </message>
    <message id="staleListsDropped" numerus="yes">
        <source>%n lists are only in the new fleet, and are dropped.</source>
        <translation>
            <numerusform>%n 个列表只存在于新实例组，会被删除。</numerusform>
        </translation>
    </message>
    <message id="capFalls" numerus="yes">
        <source>The cap falls from %1 to %2, so %n badges change to %3.</source>
        <translation>
            <numerusform>计数上限从 %1 降到 %2，因此 %n 个角标会变为 %3。</numerusform>
        </translation>
    </message>
    <message id="capRises" numerus="yes">
        <source>The cap rises from %1 to %2, so %n badges change from %3 to their counts. A list that had stopped at the old cap reads %1.</source>
        <translation>
            <numerusform>计数上限从 %1 升到 %2，因此 %n 个角标会从 %3 变为各自的计数。已停在旧上限的列表显示 %1。</numerusform>
        </translation>
    </message>
    <message id="retentionChanges">
        <source>The retention changes from %1 to %2. No badge changes now: a list keeps the lifetime that it has, and new messages get the new one.</source>
        <translation>保留期从 %1 变为 %2。角标目前不变：列表保持现有的有效期，新消息使用新的有效期。</translation>
    </message>
    <message id="cleanupMakesRoom">
        <source>%1 is in both fleets. A cleanup to under %2 would make room there.</source>
        <translation>%1 同属两个实例组。清理到 %2 以下即可在那里腾出空间。</translation>
    </message>
    <message id="bothFitOn">
        <source>Both fleets fit on %1.</source>
        <translation>%1 可同时容纳两个实例组。</translation>
    </message>
    <message id="copyKeptChanging">
        <source>it kept changing while it was being copied</source>
        <translation>复制期间它一直在变化</translation>
    </message>
    <message id="countsDiffer">
        <source>the old fleet has %1, and the new one %2</source>
        <translation>旧实例组为 %1，新实例组为 %2</translation>
    </message>
    <message id="idsDiffer">
        <source>both fleets count %1, but the new one lacks some of the ids</source>
        <translation>两个实例组的计数都是 %1，但新实例组缺少部分 ID</translation>
    </message>
    <message id="dropOldVerb">
        <source>Drop</source>
        <translation>删除</translation>
    </message>
    <message id="dropOldTitle">
        <source>Drop the old keys after the move to %1</source>
        <translation>搬迁到 %1 后删除旧键</translation>
    </message>
    <message id="dropOldCommand">
        <source>Drop %1</source>
        <translation>删除 %1</translation>
    </message>
    <message id="dropOldKeeps">
        <source>The new fleet stays as it is, with the lists that both fleets share.</source>
        <translation>新实例组保持不变，包括两个实例组共用的列表。</translation>
    </message>
    <message id="dropOldLoses">
        <source>The old fleet&apos;s lists and pins are gone from the servers.</source>
        <translation>旧实例组的列表和方案固定项会从服务器上删除。</translation>
    </message>
    <message id="slotUnserved">
        <source>no cluster node serves slot %1</source>
        <translation>没有集群节点负责槽位 %1</translation>
    </message>
    <message id="isClusterNode">
        <source>%1: this is a cluster node; set mode = &quot;cluster&quot;, or leave mode out</source>
        <translation>%1：这是集群节点；请设置 mode = &quot;cluster&quot;，或不设置 mode</translation>
    </message>
    <message id="slotMigrating">
        <source>the slot is still migrating</source>
        <translation>槽位仍在迁移</translation>
    </message>
    <message id="impossibleSlot">
        <source>%1: CLUSTER SLOTS names an impossible slot</source>
        <translation>%1：CLUSTER SLOTS 返回了无效的槽位</translation>
    </message>
    <message id="noSlots">
        <source>%1: the cluster has no slots assigned</source>
        <translation>%1：集群尚未分配槽位</translation>
    </message>
    <message id="mayWantTls">
        <source>%1; if it wants TLS, use rediss://</source>
        <translation>%1；如果它要求 TLS，请使用 rediss://</translation>
    </message>
    <message id="badUrl">
        <source>bad URL: %1</source>
        <translation>URL 有误：%1</translation>
    </message>
    <message id="urlPercentSign">
        <source>a percent sign in the user or password must be written as %1</source>
        <translation>用户名或密码中的百分号必须写成 %1</translation>
    </message>
    <message id="urlDatabase">
        <source>only a database number may follow the address, as in redis://host:6379/0</source>
        <translation>地址后面只能跟数据库编号，如 redis://host:6379/0</translation>
    </message>
    <message id="urlBrackets">
        <source>the brackets must hold an IPv6 address, as in [::1]:6379</source>
        <translation>方括号中必须是 IPv6 地址，如 [::1]:6379</translation>
    </message>
    <message id="urlColons">
        <source>it has too many colons; write an IPv6 address in brackets, as in [::1]:6379</source>
        <translation>冒号过多；IPv6 地址请写在方括号中，如 [::1]:6379</translation>
    </message>
    <message id="urlNoHost">
        <source>it names no host</source>
        <translation>未指定主机</translation>
    </message>
    <message id="urlHostName">
        <source>a host name holds only letters, digits, dots, dashes and underscores</source>
        <translation>主机名只能包含字母、数字、点号、连字符和下划线</translation>
    </message>
    <message id="urlPort">
        <source>the port must be a number from 1 to 65535</source>
        <translation>端口必须是 1 到 65535 之间的数字</translation>
    </message>
    <message id="urlSocketOption">
        <source>the only option of a Unix socket is ?db=N</source>
        <translation>Unix 套接字只支持 ?db=N 选项</translation>
    </message>
    <message id="urlSocketPath">
        <source>a Unix socket needs an absolute path of at most 107 bytes</source>
        <translation>Unix 套接字需要不超过 107 字节的绝对路径</translation>
    </message>
    <message id="urlSocketBlank">
        <source>the path of a Unix socket must not end in a blank</source>
        <translation>Unix 套接字的路径不能以空白结尾</translation>
    </message>
    <message id="urlTooLong">
        <source>it is longer than 4096 bytes</source>
        <translation>长度超过 4096 字节</translation>
    </message>
    <message id="urlScheme">
        <source>the scheme must be redis://, rediss:// or unix://</source>
        <translation>协议必须是 redis://、rediss:// 或 unix://</translation>
    </message>
    <message id="serverFull">
        <source>the server is past maxmemory and refuses writes; run a cleanup or raise it</source>
        <translation>服务器已超过 maxmemory，拒绝写入；请运行清理或调高上限</translation>
    </message>
    <message id="needsPassword">
        <source>the server needs a password</source>
        <translation>服务器需要密码</translation>
    </message>
    <message id="passwordRefused">
        <source>the server refused the user name or password</source>
        <translation>服务器拒绝了用户名或密码</translation>
    </message>
    <message id="passwordUnwanted">
        <source>a password was given, but the server has none</source>
        <translation>提供了密码，但服务器未设置密码</translation>
    </message>
    <message id="serverLoading">
        <source>the server is still loading its data</source>
        <translation>服务器仍在加载数据</translation>
    </message>
    <message id="serverBusy">
        <source>the server is busy running a script</source>
        <translation>服务器正忙于运行脚本</translation>
    </message>
    <message id="tooManyClients">
        <source>the server has reached maxclients</source>
        <translation>服务器已达到 maxclients</translation>
    </message>
    <message id="primaryLost">
        <source>the server is a replica that has lost its primary</source>
        <translation>该服务器是从节点，且已与主节点断开</translation>
    </message>
    <message id="protectedMode">
        <source>the server is in protected mode; give it a password</source>
        <translation>服务器处于保护模式；请为其设置密码</translation>
    </message>
    <message id="clusterDown">
        <source>the cluster is down</source>
        <translation>集群不可用</translation>
    </message>
    <message id="crossSlot">
        <source>the server takes only keys of one slot in a command; with [keys], put {&lt;user&gt;} in every template</source>
        <translation>服务器要求一条命令中的键属于同一槽位；使用 [keys] 时，请在每个模板中加入 {&lt;user&gt;}</translation>
    </message>
    <message id="readOnlyReplica">
        <source>the server is a read-only replica</source>
        <translation>该服务器是只读的从节点</translation>
    </message>
    <message id="cannotSave">
        <source>the server refuses writes because it cannot save to disk (MISCONF)</source>
        <translation>服务器因无法落盘而拒绝写入（MISCONF）</translation>
    </message>
    <message id="tooFewReplicas">
        <source>the server refuses writes because it has too few replicas (NOREPLICAS)</source>
        <translation>服务器因从节点不足而拒绝写入（NOREPLICAS）</translation>
    </message>
    <message id="proxyWithholds">
        <source>%1: this is a proxy, which does not pass on %2</source>
        <translation>%1：这是代理，不转发 %2</translation>
    </message>
    <message id="outcomeUnknown">
        <source>%1; the write may or may not have been applied</source>
        <translation>%1；无法确定此次写入是否已生效</translation>
    </message>
    <message id="noServer">
        <source>%1 must name at least one server</source>
        <translation>%1 必须至少列出一台服务器</translation>
    </message>
    <message id="tooManyServers">
        <source>%1 may name at most 1000 servers</source>
        <translation>%1 最多可列出 1000 台服务器</translation>
    </message>
    <message id="singleTakesOne">
        <source>%1 &quot;single&quot; takes exactly one URL</source>
        <translation>%1 为 &quot;single&quot; 时必须恰好有一个 URL</translation>
    </message>
    <message id="namedTwice">
        <source>%1 names %2 twice</source>
        <translation>%1 中重复列出了 %2</translation>
    </message>
    <message id="nameForEachUrl">
        <source>%1 needs one distinct name for each URL</source>
        <translation>%1 需要为每个 URL 提供一个互不相同的名称</translation>
    </message>
    <message id="moreNamesThanUrls">
        <source>%1 has more names than there are URLs</source>
        <translation>%1 中的名称比 URL 多</translation>
    </message>
    <message id="oneForEachUrl">
        <source>%1 needs one for each URL</source>
        <translation>%1 需要为每个 URL 提供一项</translation>
    </message>
    <message id="weightsCannotApply">
        <source>%1 cannot apply to a ring that divides by the number of shards</source>
        <translation>%1 不适用于按分片数取模的哈希环</translation>
    </message>
    <message id="moduloByKey">
        <source>%1 &quot;modulo&quot; takes the user as a number, so it cannot go with shard_by = &quot;key&quot;</source>
        <translation>%1 为 &quot;modulo&quot; 时会把用户名当作数字，因此不能与 shard_by = &quot;key&quot; 同用</translation>
    </message>
    <message id="tlsUnused">
        <source>%1 would be reached without TLS: there are tls_ settings, but no URL starts with rediss://</source>
        <translation>%1 将不经 TLS 连接：设置了 tls_ 项，但没有以 rediss:// 开头的 URL</translation>
    </message>
    <message id="badDestination">
        <source>%1 must be a destination such as &quot;ops@bastion&quot;</source>
        <translation>%1 必须是形如 &quot;ops@bastion&quot; 的目标地址</translation>
    </message>
    <message id="numberDue">
        <source>unexpected reply: a number was due</source>
        <translation>意外的响应：应为数字</translation>
    </message>
    <message id="stringDue">
        <source>unexpected reply: a string was due</source>
        <translation>意外的响应：应为字符串</translation>
    </message>
    <message id="arrayDue">
        <source>unexpected reply: an array was due</source>
        <translation>意外的响应：应为数组</translation>
    </message>
    <message id="arrayTooShort">
        <source>unexpected reply: the array is too short</source>
        <translation>意外的响应：数组过短</translation>
    </message>
    <message id="replyTooLong">
        <source>the reply is absurdly long</source>
        <translation>响应长度异常</translation>
    </message>
    <message id="replyAbsurd">
        <source>the reply declares an absurd length, or is not RESP2</source>
        <translation>响应声明的长度异常，或不是 RESP2</translation>
    </message>
    <message id="notRedis">
        <source>the peer does not speak the Redis protocol (%1)</source>
        <translation>对端使用的不是 Redis 协议（%1）</translation>
    </message>
    <message id="resp3Reply">
        <source>the peer sent a RESP3 reply, which was not asked for</source>
        <translation>对端发来了未经请求的 RESP3 响应</translation>
    </message>
    <message id="noSuchPrimary">
        <source>%1: the sentinel watches no primary named %2</source>
        <translation>%1：哨兵没有监控名为 %2 的主节点</translation>
    </message>
    <message id="watchesNothing">
        <source>%1: set master_name; the sentinel watches no primary</source>
        <translation>%1：请设置 master_name；哨兵没有监控任何主节点</translation>
    </message>
    <message id="watchesSeveral">
        <source>%1: set master_name; the sentinel watches %2</source>
        <translation>%1：请设置 master_name；哨兵监控着 %2</translation>
    </message>
    <message id="impossibleAddress">
        <source>%1: the sentinel named an impossible address</source>
        <translation>%1：哨兵返回了无效的地址</translation>
    </message>
    <message id="cannotWait">
        <source>cannot wait for the socket: %1</source>
        <translation>无法等待套接字：%1</translation>
    </message>
    <message id="cannotResolve">
        <source>cannot resolve the host name: %1</source>
        <translation>无法解析主机名：%1</translation>
    </message>
    <message id="resolvingTimedOut">
        <source>timed out resolving the host name</source>
        <translation>解析主机名超时</translation>
    </message>
    <message id="cannotOpenSocket">
        <source>cannot open a socket: %1</source>
        <translation>无法打开套接字：%1</translation>
    </message>
    <message id="connectingTimedOut">
        <source>timed out connecting</source>
        <translation>连接超时</translation>
    </message>
    <message id="cannotConnect">
        <source>cannot connect: %1</source>
        <translation>无法连接：%1</translation>
    </message>
    <message id="sendingTimedOut">
        <source>timed out sending</source>
        <translation>发送超时</translation>
    </message>
    <message id="connectionLost">
        <source>the connection was lost: %1</source>
        <translation>连接已断开：%1</translation>
    </message>
    <message id="replyTimedOut">
        <source>timed out waiting for a reply</source>
        <translation>等待响应超时</translation>
    </message>
    <message id="connectionClosed">
        <source>the server closed the connection</source>
        <translation>服务器关闭了连接</translation>
    </message>
    <message id="cannotStartSsh">
        <source>cannot start ssh: %1</source>
        <translation>无法启动 ssh：%1</translation>
    </message>
    <message id="tunnelFailed">
        <source>the SSH tunnel failed: %1</source>
        <translation>SSH 隧道失败：%1</translation>
    </message>
    <message id="certificateRefused">
        <source>the server&apos;s certificate was not accepted: %1; check tls_ca and tls_server_name</source>
        <translation>服务器的证书未被接受：%1；请检查 tls_ca 和 tls_server_name</translation>
    </message>
    <message id="clientCertificateWanted">
        <source>the server wants a valid client certificate (%1); check tls_cert</source>
        <translation>服务器要求有效的客户端证书（%1）；请检查 tls_cert</translation>
    </message>
    <message id="tlsFailed">
        <source>TLS failed: %1</source>
        <translation>TLS 失败：%1</translation>
    </message>
    <message id="cannotLoad">
        <source>cannot load %1: %2</source>
        <translation>无法加载 %1：%2</translation>
    </message>
    <message id="systemAuthorities">
        <source>the system&apos;s certificate authorities</source>
        <translation>系统的 CA 证书</translation>
    </message>
    <message id="inHandshake">
        <source>%1 in the TLS handshake; is TLS on at this port?</source>
        <translation>%1（发生在 TLS 握手期间）；此端口是否启用了 TLS？</translation>
    </message>
    <message id="reportLanguage">
        <source>en</source>
        <translation>zh-CN</translation>
    </message>
    <message id="reportTitle">
        <source>Report on %1</source>
        <translation>%1 的报告</translation>
    </message>
    <message id="reportSpan">
        <source>From %1 to %2, in UTC. Written by %3.</source>
        <translation>从 %1 到 %2（UTC）。由 %3 生成。</translation>
    </message>
    <message id="reportIsPrivate">
        <source>The report names the biggest users.</source>
        <translation>报告中含有占用最多的用户的名称。</translation>
    </message>
    <message id="badReportSpan">
        <source>a report must span from a minute to 31 days</source>
        <translation>报告的时间跨度必须在 1 分钟到 31 天之间</translation>
    </message>
    <message id="memoryHeading">
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message id="alertsHeading">
        <source>Alerts</source>
        <translation>告警</translation>
    </message>
    <message id="findingsHeading">
        <source>Findings</source>
        <translation>诊断项</translation>
    </message>
    <message id="usersHeading">
        <source>Biggest users</source>
        <translation>占用最多的用户</translation>
    </message>
    <message id="jobsHeading">
        <source>Jobs</source>
        <translation>任务</translation>
    </message>
    <message id="noHistory">
        <source>This computer did not watch the fleet in this time. History is kept by the console and by unreadctl watch, while they run.</source>
        <translation>这段时间内本机未监控该实例组。历史记录只在控制台或 unreadctl watch 运行期间保存。</translation>
    </message>
    <message id="chartKey">
        <source>The dashed line is maxmemory, and each numbered line the start of a job. A gap is a time in which this computer did not watch.</source>
        <translation>虚线表示 maxmemory，每条带编号的线表示一个任务的开始。曲线中断处是本机未监控的时段。</translation>
    </message>
    <message id="peakAndLast">
        <source>peak %1, last %2</source>
        <translation>峰值 %1，最新 %2</translation>
    </message>
    <message id="shareOfLimit">
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message id="noAlerts">
        <source>This computer saw no alert in this time.</source>
        <translation>这段时间内本机未观察到告警。</translation>
    </message>
    <message id="noFindings">
        <source>The checks found nothing.</source>
        <translation>检查未发现问题。</translation>
    </message>
    <message id="asOf">
        <source>As of %1.</source>
        <translation>截至 %1。</translation>
    </message>
    <message id="usersSampled">
        <source>As of %1, from only some of the lists, so bigger users may be missing.</source>
        <translation>截至 %1，仅基于部分列表，可能遗漏占用更多的用户。</translation>
    </message>
    <message id="noListsFound">
        <source>No lists were found.</source>
        <translation>未找到列表。</translation>
    </message>
    <message id="noJobs">
        <source>No job ran in this time.</source>
        <translation>这段时间内没有运行任务。</translation>
    </message>
    <message id="moreEvents">
        <source>Only the last %1 are shown.</source>
        <translation>仅显示最后 %1 条。</translation>
    </message>
    <message id="timeColumn">
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message id="severityColumn">
        <source>Severity</source>
        <translation>级别</translation>
    </message>
    <message id="whatColumn">
        <source>What</source>
        <translation>内容</translation>
    </message>
    <message id="whoColumn">
        <source>Who</source>
        <translation>操作人</translation>
    </message>
    <message id="whyColumn">
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message id="outcomeColumn">
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message id="changedColumn">
        <source>Changed</source>
        <translation>已更改</translation>
    </message>
    <message id="freedColumn">
        <source>Freed</source>
        <translation>已释放</translation>
    </message>
    <message id="userColumn">
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message id="listsColumn">
        <source>Lists</source>
        <translation>列表数</translation>
    </message>
    <message id="biggestColumn">
        <source>Biggest list</source>
        <translation>最大列表</translation>
    </message>
    <message id="instanceColumn">
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message id="infoSeverity">
        <source>note</source>
        <translation>提示</translation>
    </message>
    <message id="warningSeverity">
        <source>warning</source>
        <translation>警告</translation>
    </message>
    <message id="criticalSeverity">
        <source>critical</source>
        <translation>严重</translation>
    </message>
    <message id="clearedSeverity">
        <source>cleared</source>
        <translation>已解除</translation>
    </message>
    <message id="someFailed">
        <source>%1, %2 failed</source>
        <translation>%1，%2 个失败</translation>
    </message>
    <message id="scriptWrongType">
        <source>key &apos;%1&apos; holds a %2, not %3</source>
        <translation>键 &apos;%1&apos; 的类型是 %2，不是 %3</translation>
    </message>
    <message id="scriptImageDamaged">
        <source>the saved image is damaged, or from a later release</source>
        <translation>保存的镜像已损坏，或来自更新的版本</translation>
    </message>
    <message id="scriptStagedCopy">
        <source>the staged copy of the set is incomplete</source>
        <translation>集合的暂存副本不完整</translation>
    </message>
    <message id="scriptCannotRetract">
        <source>the ids in &apos;%1&apos; cannot be taken back, as it is a Bloom filter; the schemes timed, packed, set and set-counter can retract</source>
        <oldsource>the ids in &apos;%1&apos; cannot be taken back, as it is a Bloom filter; the schemes set, set-counter and packed can retract</oldsource>
        <translation>&apos;%1&apos; 是布隆过滤器，其中的 ID 无法撤回；timed、packed、set 和 set-counter 方案支持撤回</translation>
    </message>
    <message id="scriptFilterHuge">
        <source>&apos;%1&apos; is too long to be a filter, and was left alone</source>
        <translation>&apos;%1&apos; 过长，不可能是过滤器，未作改动</translation>
    </message>
    <message id="scriptFilterLater">
        <source>filter &apos;%1&apos; has format version %2; upgrade to read it</source>
        <translation>过滤器 &apos;%1&apos; 的格式版本为 %2；请升级后再读取</translation>
    </message>
    <message id="scriptFilterDamaged">
        <source>filter &apos;%1&apos; has a damaged geometry record</source>
        <translation>过滤器 &apos;%1&apos; 的参数记录已损坏</translation>
    </message>
    <message id="scriptFilterLong">
        <source>filter &apos;%1&apos; is longer than the Bloom settings allow; check [bloom]</source>
        <translation>过滤器 &apos;%1&apos; 超过了布隆设置允许的长度；请检查 [bloom]</translation>
    </message>
    <message id="scriptFilterShort">
        <source>filter &apos;%1&apos; is shorter than the Bloom settings make one; check [bloom]</source>
        <translation>过滤器 &apos;%1&apos; 短于按布隆设置应有的长度；请检查 [bloom]</translation>
    </message>
    <message id="scriptPackedDamaged">
        <source>the packed value &apos;%1&apos; is damaged, and was left alone</source>
        <translation>packed 值 &apos;%1&apos; 已损坏，未作改动</translation>
    </message>
    <message id="scriptPackedLater">
        <source>the packed value &apos;%1&apos; has format version %2, which this release cannot read; it was left alone</source>
        <translation>packed 值 &apos;%1&apos; 的格式版本为 %2，当前版本无法读取；未作改动</translation>
    </message>
    <message id="scriptPackedHuge">
        <source>the packed value &apos;%1&apos; would pass 1 MiB; the user has too many types</source>
        <translation>packed 值 &apos;%1&apos; 将超过 1 MiB；该用户的类型过多</translation>
    </message>
    <message id="scriptBadCounter">
        <source>counter &apos;%1&apos; does not hold a count, but &apos;%2&apos;</source>
        <translation>计数器 &apos;%1&apos; 的值不是计数，而是 &apos;%2&apos;</translation>
    </message>
    <message id="scriptBadPin">
        <source>pin &apos;%1&apos; names no scheme that this release knows</source>
        <translation>方案固定项 &apos;%1&apos; 指定的不是当前版本已知的方案</translation>
    </message>
    <message id="scriptSetIsCount">
        <source>a plain set gives the count, so it cannot be cleared</source>
        <translation>普通集合本身就是计数，因此无法清除其 ID</translation>
    </message>
    <message id="mismatch">
        <source>%1. %2 %3</source>
        <translation>%1。%2 %3</translation>
    </message>
    <message id="wouldStartSecondList">
        <source>This message would start a list on another shard</source>
        <translation>这条消息会在另一个分片上新建列表</translation>
    </message>
    <message id="wouldMissList">
        <source>This would look for the message on another shard</source>
        <translation>此操作会到另一个分片上查找该消息</translation>
    </message>
    <message id="listLiesElsewhere">
        <source>The user&apos;s list lies on %1, where the ring does not look.</source>
        <translation>该用户的列表位于 %1，不在哈希环所指的位置。</translation>
    </message>
    <message id="checkRing">
        <source>Check ring, shard_by and the order of urls against the service.</source>
        <translation>请对照业务服务检查 ring、shard_by 和 urls 的顺序。</translation>
    </message>
    <message id="giveServiceSettings">
        <source>Give the fleet file the service&apos;s own settings. If they were changed on purpose, this ends when the older lists expire.</source>
        <translation>请在实例组文件中填写业务服务实际使用的设置。如果是有意更改的，较早的列表过期后此问题即会消失。</translation>
    </message>
    <message id="giveLikelySettings">
        <source>Give the fleet file the service&apos;s own settings, probably %1. If they were changed on purpose, this ends when the older lists expire.</source>
        <translation>请在实例组文件中填写业务服务实际使用的设置，很可能是 %1。如果是有意更改的，较早的列表过期后此问题即会消失。</translation>
    </message>
    <message id="giveLikelyGeometry">
        <source>Give [bloom] the service&apos;s own figures, probably %1.</source>
        <translation>请在 [bloom] 中填写业务服务实际使用的参数，很可能是 %1。</translation>
    </message>
    <message id="giveServiceGeometry">
        <source>Give [bloom] the service&apos;s own figures.</source>
        <translation>请在 [bloom] 中填写业务服务实际使用的参数。</translation>
    </message>
    <message id="writtenOtherwise">
        <source>Lists were written with other settings</source>
        <translation>列表是按其他设置写入的</translation>
    </message>
    <message id="outlivesRetention">
        <source>Here: %1. But %2 expires in %3.</source>
        <translation>本地：%1。但%2将在 %3后过期。</translation>
    </message>
    <message id="packedForOtherRetention">
        <source>Here: %1. But %2 was written for %3.</source>
        <oldsource>Here: %1. But %2 was packed for %3.</oldsource>
        <translation>此处：%1。但 %2 是按 %3 写入的。</translation>
    </message>
    <message id="packedPastCap" numerus="yes">
        <source>Here: %1. But %2 holds %n ids, so the cap is at least that.</source>
        <oldsource>Here: %1. But %2 is packed with %n ids, so the cap is at least that.</oldsource>
        <translation>
            <numerusform>此处：%1。但 %2 有 %n 个 ID，因此计数上限至少为该值。</numerusform>
        </translation>
    </message>
    <message id="otherScheme">
        <source>The service uses another scheme</source>
        <translation>业务服务使用的是另一种方案</translation>
    </message>
    <message id="noListInScheme">
        <source>A new list would start as %1, but none of the service&apos;s is one.</source>
        <translation>新列表会使用 %1，但业务服务的列表都不是这种方案。</translation>
    </message>
    <message id="setThis">
        <source>Set %1.</source>
        <translation>请设置 %1。</translation>
    </message>
    <message id="filtersDoNotFit">
        <source>The service&apos;s filters do not fit the Bloom settings</source>
        <translation>业务服务的过滤器与布隆设置不符</translation>
    </message>
    <message id="otherFilterLength" numerus="yes">
        <source>The settings make a filter %n bytes long, but the longest has %1: %2.</source>
        <translation>
            <numerusform>按设置，过滤器应长 %n 字节，但最长的为 %1 字节：%2。</numerusform>
        </translation>
    </message>
    <message id="otherHashCount" numerus="yes">
        <source>The settings have an id set %n bits, but the filters have about %1 for each that is counted.</source>
        <translation>
            <numerusform>按设置，每个 ID 应置 %n 个位，但这些过滤器中每个已计数的 ID 约对应 %1 个位。</numerusform>
        </translation>
    </message>
    <message id="nameDatabase">
        <source>End each URL with /%1.</source>
        <translation>请在每个 URL 末尾加上 /%1。</translation>
    </message>
    <message id="nameDatabaseAndSet">
        <source>End each URL with /%1, and set %2.</source>
        <translation>请在每个 URL 末尾加上 /%1，并设置 %2。</translation>
    </message>
    <message id="otherKeyNames">
        <source>The lists have other key names</source>
        <translation>列表使用的是其他键名</translation>
    </message>
    <message id="unmatchedLists" numerus="yes">
        <source>Of %n sampled keys, %1 look like unread lists that the settings do not match, such as %2.</source>
        <translation>
            <numerusform>抽样的 %n 个键中，有 %1 个像是未读列表，却与设置不匹配，例如 %2。</numerusform>
        </translation>
    </message>
    <message id="wouldMatchWith">
        <source>A fleet file would match them with %1.</source>
        <translation>在实例组文件中设置 %1 即可匹配它们。</translation>
    </message>
    <message id="otherDatabase">
        <source>The lists are in database %1</source>
        <translation>列表位于数据库 %1</translation>
    </message>
    <message id="databaseHasKeys" numerus="yes">
        <source>On %1 it has %n keys. One of them is like %2.</source>
        <translation>
            <numerusform>该数据库在 %1 上有 %n 个键，其中一个形如 %2。</numerusform>
        </translation>
    </message>
    <message id="noKeyIsAList">
        <source>The servers have keys, but none is a list of this fleet</source>
        <translation>服务器上有键，但都不是此实例组的列表</translation>
    </message>
    <message id="sampleHas">
        <source>A sample has %1.</source>
        <translation>抽样中有 %1。</translation>
    </message>
    <message id="expectedNames">
        <source>Lists would be named like %1.</source>
        <translation>列表的键名应形如 %1。</translation>
    </message>
    <message id="giveTemplates">
        <source>If any of those are unread lists, give their templates under [keys].</source>
        <translation>如果其中有未读列表，请在 [keys] 下填写其模板。</translation>
    </message>
    <message id="keysFit">
        <source>They fit %1.</source>
        <translation>它们符合 %1。</translation>
    </message>
    <message id="keysFitInOrder">
        <source>They fit %1, with urls in the order %2.</source>
        <translation>它们符合 %1，且 urls 的顺序为 %2。</translation>
    </message>
    <message id="ringDoesNotFit">
        <source>The ring does not fit where the keys lie</source>
        <translation>哈希环与键的实际位置不符</translation>
    </message>
    <message id="ringMisses" numerus="yes">
        <source>It would not find %1 of %n sampled keys.</source>
        <translation>
            <numerusform>抽样的 %n 个键中，有 %1 个按它无法找到。</numerusform>
        </translation>
    </message>
    <message id="userKeysApart">
        <source>One user&apos;s keys lie on different shards.</source>
        <translation>同一用户的键位于不同的分片上。</translation>
    </message>
    <message id="emptyShard">
        <source>It looks for all of those on %1, which has no list. Check that it is one of the service&apos;s shards.</source>
        <translation>它会到 %1 上查找所有这些键，而那里没有任何列表。请检查该实例是否属于业务服务的分片。</translation>
    </message>
    <message id="noRuleFits">
        <source>No known rule fits. Check that urls has every shard, and the service&apos;s shard_names and shard_weights; or set %1, which asks every shard.</source>
        <translation>没有相符的已知规则。请检查 urls 是否包含所有分片，以及业务服务的 shard_names 和 shard_weights；或者设置 %1，以查询每个分片。</translation>
    </message>
    <message id="idsEncodedOtherwise">
        <source>The ids in the sets are encoded otherwise</source>
        <translation>集合中的 ID 使用了其他编码</translation>
    </message>
    <message id="membersLookLike">
        <source>Here: %1. But members look like %2, so an id that the service has counted would be counted again.</source>
        <translation>本地：%1。但成员形如 %2，因此业务服务已计数的 ID 会被再次计数。</translation>
    </message>
    <message id="setUnderKeys">
        <source>Set %1 under [keys].</source>
        <translation>请在 [keys] 下设置 %1。</translation>
    </message>
    <message id="javaObjects">
        <source>They are Java objects other than strings, which no setting matches. Watching and cleaning up still work.</source>
        <translation>它们是字符串以外的 Java 对象，没有任何设置能够匹配。监控和清理仍然可用。</translation>
    </message>
    <message id="namesEncodedOtherwise">
        <source>The keys&apos; names are encoded otherwise</source>
        <translation>键名使用了其他编码</translation>
    </message>
    <message id="wouldMatchMore" numerus="yes">
        <source>The templates would match %n more keys, such as %1.</source>
        <translation>
            <numerusform>模板本可再匹配 %n 个键，例如 %1。</numerusform>
        </translation>
    </message>
    <message id="setNameEncoding">
        <source>Set %1 under [keys]. Spring&apos;s default serializer writes &quot;jdk&quot; names.</source>
        <translation>请在 [keys] 下设置 %1。Spring 的默认序列化器写入的是 &quot;jdk&quot; 键名。</translation>
    </message>
    <message id="typesLacking">
        <source>Lists are stored under types that the settings lack</source>
        <translation>有列表存储在设置中没有的类型下</translation>
    </message>
    <message id="alsoStored">
        <source>Here: %1. Also stored: %2. Looking up a user, or marking them read, leaves those out.</source>
        <translation>本地：%1。另外还存有：%2。查询用户或将其标为已读时，会漏掉这些类型。</translation>
    </message>
    <message id="tooManyToBeTypes">
        <source>There are too many to be types, so check the templates.</source>
        <translation>数量太多，不像是类型，请检查模板。</translation>
    </message>
    <message id="counterRingDoesNotFit">
        <source>The counter store&apos;s ring does not fit where the counters lie</source>
        <translation>计数存储的哈希环与计数器的实际位置不符</translation>
    </message>
    <message id="shardPlace">
        <source>shard %1 of %2</source>
        <translation>分片 %1/%2</translation>
    </message>
    <message id="sameServer">
        <source>%1 is the same server as %2.</source>
        <translation>%1 与 %2 是同一台服务器。</translation>
    </message>
    <message id="replicaOfShard">
        <source>%1 is a replica of %2.</source>
        <translation>%1 是 %2 的从节点。</translation>
    </message>
    <message id="proxyHidesServers">
        <source>%1 is a proxy, which hides the servers behind it. For twemproxy, list those servers with ring = &quot;ketama&quot;, and with shard_by = &quot;key&quot; unless its hash_tag picks out the user.</source>
        <translation>%1 是代理，隐藏了其后端服务器。若是 twemproxy，请列出这些服务器并设置 ring = &quot;ketama&quot;；除非其 hash_tag 取的是用户名，否则还要设置 shard_by = &quot;key&quot;。</translation>
    </message>
    <message id="otherShardCount" numerus="yes">
        <source>The fleet was published with %n shards, and urls has %1.</source>
        <translation>
            <numerusform>实例组发布时有 %n 个分片，而 urls 中有 %1 个。</numerusform>
        </translation>
    </message>
    <message id="shardOfOtherFleet">
        <source>%1 belongs to another fleet, %2.</source>
        <translation>%1 属于另一个实例组 %2。</translation>
    </message>
    <message id="shardOutOfOrder">
        <source>%1 is %2, but is out of order as number %3 in urls.</source>
        <translation>%1 是%2，却在 urls 中排第 %3 位，顺序有误。</translation>
    </message>
    <message id="shardIsNew">
        <source>%1 is new: it is no shard of the published fleet.</source>
        <translation>%1 是新出现的：它不是已发布实例组的分片。</translation>
    </message>
    <message id="shardMissing">
        <source>No address in urls answers as %1, which is missing.</source>
        <translation>缺少%1：urls 中没有地址以该分片的身份响应。</translation>
    </message>
    <message id="writerNumbersOtherwise">
        <source>The writer on %1 takes %2 for %3, and here it is %4.</source>
        <translation>%1 上的写入方把 %2 当作%3，而在本地它是%4。</translation>
    </message>
    <message id="shardHasNoRecord">
        <source>%1 has no record: it is new, or has restarted empty.</source>
        <translation>%1 上没有发布记录：它是新加入的，或重启后数据已清空。</translation>
    </message>
    <message id="shardHasOlderRecord">
        <source>%1 has an older record than the others.</source>
        <translation>%1 上的发布记录比其他分片的旧。</translation>
    </message>
    <message id="settingsDiffer">
        <source>The settings differ from the published ones</source>
        <translation>设置与已发布的不同</translation>
    </message>
    <message id="openAgain">
        <source>They have been published anew, so open the fleet again.</source>
        <translation>设置已重新发布，请重新打开实例组。</translation>
    </message>
    <message id="publishedValue">
        <source>Here: %1. Published: %2.</source>
        <translation>本地：%1。已发布：%2。</translation>
    </message>
    <message id="correctOrPublish">
        <source>Correct the fleet file. Or, if the fleet&apos;s settings are to change, publish it again.</source>
        <translation>请改正实例组文件。如果确实要更改实例组的设置，请重新发布。</translation>
    </message>
    <message id="writerDiffers">
        <source>A live writer has other settings</source>
        <translation>某个在线写入方的设置不同</translation>
    </message>
    <message id="alignWriters">
        <source>Give the fleet file and the service the same settings. During a rolling change, wait until every writer has the new ones.</source>
        <translation>请让实例组文件与业务服务使用相同的设置。滚动变更期间，请等到所有写入方都用上新设置。</translation>
    </message>
    <message id="writerValue">
        <source>Here: %1. The writer on %2 has %3.</source>
        <translation>本地：%1。%2 上的写入方：%3。</translation>
    </message>
    <message id="listShardsInOrder">
        <source>List every shard once, in the service&apos;s order.</source>
        <translation>请按业务服务的顺序列出所有分片，每个只列一次。</translation>
    </message>
    <message id="addressIsNoShard">
        <source>An address in urls is not a shard</source>
        <translation>urls 中有一个地址不是分片</translation>
    </message>
    <message id="listOnlyPrimaries">
        <source>List only the primaries that hold the data, each once.</source>
        <translation>请只列出存放数据的主节点，每个只列一次。</translation>
    </message>
    <message id="shardsDiffer">
        <source>The shards differ from the published ones</source>
        <translation>分片与已发布的不同</translation>
    </message>
    <message id="recordUnreadable">
        <source>The fleet&apos;s record cannot be read</source>
        <translation>无法读取实例组的发布记录</translation>
    </message>
    <message id="upgradeOrPublish">
        <source>If a later release wrote it, upgrade. Otherwise publish the fleet again.</source>
        <translation>如果它由更新的版本写入，请升级；否则请重新发布实例组。</translation>
    </message>
    <message id="writerShardsDiffer">
        <source>A live writer has other shards</source>
        <translation>某个在线写入方的分片不同</translation>
    </message>
    <message id="fleetRetired">
        <source>A move out of this fleet has been finished</source>
        <translation>此实例组已完成搬出</translation>
    </message>
    <message id="nobodyReadsIt">
        <source>The service no longer looks for lists as this file says.</source>
        <translation>业务服务已不再按此文件查找列表。</translation>
    </message>
    <message id="useNewFile">
        <source>Use the new fleet&apos;s file.</source>
        <translation>请使用新实例组的文件。</translation>
    </message>
    <message id="recordLost">
        <source>A shard lacks the fleet&apos;s latest record</source>
        <translation>某个分片缺少实例组最新的发布记录</translation>
    </message>
    <message id="publishAgain">
        <source>If the addresses are right, publish the fleet again.</source>
        <translation>如果地址无误，请重新发布实例组。</translation>
    </message>
    <message id="capLowered">
        <source>Higher badges read %1, and a packed or timed list is cut to that many ids at its next message.</source>
        <oldsource>Higher badges read %1, and a packed list is cut to the new cap at its next message.</oldsource>
        <translation>更高的角标会显示为 %1，packed 或 timed 列表会在下一条消息到达时被裁剪到这么多个 ID。</translation>
    </message>
    <message id="capRaised">
        <source>A packed list or a cut set at the old cap reads %1, however many more it had.</source>
        <translation>已达旧计数上限的 packed 列表或被裁剪过的集合会显示 %1，无论原本还多出多少。</translation>
    </message>
    <message id="lifetimesStay">
        <source>Stored lists keep their lifetimes until their next message.</source>
        <translation>已存储的列表在收到下一条消息之前保持原有效期。</translation>
    </message>
    <message id="foreignFiltersReread">
        <source>The service&apos;s stored filters are read by the new geometry, so it must be theirs.</source>
        <translation>业务服务已存储的过滤器将按新参数读取，因此新参数必须与它们一致。</translation>
    </message>
    <message id="filtersStay">
        <source>Stored filters keep their own geometry.</source>
        <translation>已存储的过滤器保持各自的参数。</translation>
    </message>
    <message id="filterIdsCountAgain">
        <source>Filters take the plain id from external writers and the encoded one from the scripts, so an id that a stored filter holds counts once more.</source>
        <translation>过滤器从外部写入方接收的是原始 ID，从脚本接收的是编码后的 ID，因此已存储的过滤器中的 ID 会多计一次。</translation>
    </message>
    <message id="listsStay">
        <source>Stored lists stay as they are.</source>
        <translation>已存储的列表保持不变。</translation>
    </message>
    <message id="typesLeftOut">
        <source>Lists of a type that is left out stay until they expire, and are no longer looked up or marked read.</source>
        <translation>被去掉的类型的列表会保留到过期，但不再被查询或标为已读。</translation>
    </message>
    <message id="idsCountAgain">
        <source>An id that is stored in the other encoding counts once more.</source>
        <translation>以另一种编码存储的 ID 会多计一次。</translation>
    </message>
    <message id="countsStay">
        <source>No count is moved; move-counters does that.</source>
        <translation>不会转移任何计数；这要由 move-counters 来完成。</translation>
    </message>
    <message id="listsNotMoved">
        <source>No list is moved, so those that this names or places otherwise are no longer found.</source>
        <translation>不会移动任何列表，因此键名或位置随之改变的列表将无法再找到。</translation>
    </message>
    <message id="settingBecomes">
        <source>%1 becomes %2. %3</source>
        <translation>%1 变为 %2。%3</translation>
    </message>
    <message id="statePreview">
        <source>preview</source>
        <translation>预览</translation>
    </message>
    <message id="stateRunning">
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message id="stateInterrupted">
        <source>interrupted</source>
        <translation>已中断</translation>
    </message>
    <message id="stateDone">
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message id="stateIncomplete">
        <source>incomplete</source>
        <translation>部分完成</translation>
    </message>
    <message id="stateCancelled">
        <source>cancelled</source>
        <translation>已取消</translation>
    </message>
    <message id="stateUndone">
        <source>undone</source>
        <translation>已撤销</translation>
    </message>
    <message id="theListsOf">
        <source>the lists of %1</source>
        <translation>%1的列表</translation>
    </message>
    <message id="someUsers">
        <source>some users</source>
        <translation>部分用户</translation>
    </message>
    <message id="undoOf">
        <source>Undo: %1</source>
        <translation>撤销：%1</translation>
    </message>
    <message id="notInJobLog">
        <source>Other operators cannot see this, because the fleet&apos;s job log could not be written: %1</source>
        <translation>无法写入实例组的任务日志，因此其他运维人员看不到此操作：%1</translation>
    </message>
    <message id="jobLogUnread">
        <source>other operators&apos; jobs are missing, because the fleet&apos;s job log could not be read: %1</source>
        <translation>无法读取实例组的任务日志，因此缺少其他运维人员的任务：%1</translation>
    </message>
    <message id="notLogged">
        <source>the fleet&apos;s job log has no job %1</source>
        <translation>实例组的任务日志中没有任务 %1</translation>
    </message>
    <message id="notRunning">
        <source>job %1 is %2, not running</source>
        <translation>任务 %1 的状态为“%2”，并未在运行</translation>
    </message>
    <message id="notPaused">
        <source>job %1 is running, and has not been paused</source>
        <translation>任务 %1 正在运行，并未暂停</translation>
    </message>
    <message id="steeringUnheard">
        <source>the process of job %1 has not answered; if it has died, the job shows as interrupted within %2</source>
        <translation>任务 %1 的进程没有响应；如果进程已终止，任务会在 %2内显示为已中断</translation>
    </message>
    <message id="cancelledBy">
        <source>%1 cancelled it.</source>
        <translation>已被 %1 取消。</translation>
    </message>
    <message id="jobElsewhere">
        <source>job %1 is in the journal of %2; ask for its export-job file, and give that to import-job</source>
        <translation>任务 %1 在 %2 的本地日志中；请向对方索取 export-job 导出的文件，再用 import-job 导入</translation>
    </message>
    <message id="nothingToHandOver">
        <source>job %1 (%2) cannot be undone, so there is nothing to hand over</source>
        <translation>任务 %1（%2）无法撤销，因此没有可移交的内容</translation>
    </message>
    <message id="exportIsPrivate">
        <source>The file holds users&apos; names and their message ids. Pass it on as you would a database dump.</source>
        <translation>该文件含有用户名及其消息 ID。传递时请像对待数据库转储一样谨慎。</translation>
    </message>
    <message id="notAnExport">
        <source>%1 is not a file from export-job, or is damaged</source>
        <translation>%1 不是 export-job 导出的文件，或已损坏</translation>
    </message>
    <message id="exportOfOtherFleet">
        <source>%1 holds a job of another fleet, or of this one under other addresses; publish a fleet before exporting, and its addresses no longer matter</source>
        <translation>%1 中的任务属于另一个实例组，或属于使用其他地址的本实例组；导出前先发布实例组，地址就不再有影响</translation>
    </message>
    <message id="wouldReplaceJournal">
        <source>%1 is the journal itself; export to another file</source>
        <translation>%1 就是本地日志本身；请导出到其他文件</translation>
    </message>
    <message id="badSize">
        <source>%1 is not a size; write it like 512mb or 2gb, or 0 for no limit</source>
        <translation>%1 不是有效的大小；请写成 512mb 或 2gb 的形式，0 表示无上限</translation>
    </message>
    <message id="sizeLacksUnit">
        <source>%1 is less than 1mb, which no server can run in; add a unit, as in 512mb</source>
        <translation>%1 小于 1mb，服务器无法运行；请加上单位，如 512mb</translation>
    </message>
    <message id="limitTitle">
        <source>Set maxmemory of %1 to %2</source>
        <translation>将 %1 的 maxmemory 设为 %2</translation>
    </message>
    <message id="limitAndPolicyTitle">
        <source>Set maxmemory of %1 to %2, and its policy to %3</source>
        <translation>将 %1 的 maxmemory 设为 %2，淘汰策略设为 %3</translation>
    </message>
    <message id="limitWas">
        <source>It was %1, with the policy %2.</source>
        <translation>原为 %1，淘汰策略为 %2。</translation>
    </message>
    <message id="limitLasts">
        <source>This lasts until the server restarts, and its replicas do not follow. Put it in the server&apos;s configuration too.</source>
        <translation>此更改在服务器重启后失效，其从节点也不会跟随。请同时写入服务器的配置文件。</translation>
    </message>
    <message id="limitWouldEvict">
        <source>It uses %1, so it would evict about %2 at once, and badges would be lost. Clean it up first.</source>
        <translation>它已用 %1，因此会立即淘汰约 %2，角标会丢失。请先清理。</translation>
    </message>
    <message id="limitWouldRefuse">
        <source>It uses %1, so it would refuse new messages until memory is freed.</source>
        <translation>它已用 %1，因此在释放内存之前会拒绝新消息。</translation>
    </message>
    <message id="limitPastMachine">
        <source>That is more than the %1 of its machine, which would swap or kill the server first.</source>
        <translation>这超过了其主机的 %1 内存，未到上限主机就会使用交换空间或杀掉服务器进程。</translation>
    </message>
    <message id="limitRemoved">
        <source>Without a limit it grows until its machine swaps or kills it, and no memory alert is raised.</source>
        <translation>没有上限时，它会一直增长到主机使用交换空间或将其杀掉，且不会触发内存告警。</translation>
    </message>
    <message id="policyEvicts">
        <source>At the limit, %1 evicts lists, and their badges are lost.</source>
        <translation>达到内存上限时，%1 会淘汰列表，其角标随之丢失。</translation>
    </message>
    <message id="limitNotForced">
        <source>%1 was not changed. %2</source>
        <translation>未更改 %1。%2</translation>
    </message>
    <message id="limitHalfSet">
        <source>only %1 was set: %2</source>
        <translation>只设置了 %1：%2</translation>
    </message>
    <message id="configDenied">
        <source>%1; a hosted service changes these settings in its own console</source>
        <translation>%1；托管服务需在其自己的控制台中更改这些设置</translation>
    </message>
    <message id="noReplicaToRead" numerus="yes">
        <source>%n instances have no replica that could be read, so they were read themselves: %1</source>
        <translation>
            <numerusform>%n 个实例没有可读的副本，因此读取了它们本身：%1</numerusform>
        </translation>
    </message>
    <message id="measuredOn">
        <source>The model has the sizes of keys that were measured on this fleet&apos;s %1, and leaves out replicas.</source>
        <oldsource>The model keeps lists as long as they are. It has the sizes of keys that were measured on this fleet&apos;s %1, and leaves out replicas.</oldsource>
        <translation>模型采用在本实例组的 %1 上实测的键大小，不含副本。</translation>
    </message>
    <message id="serverNotMeasured">
        <source>Keys could not be measured on this fleet: %1.</source>
        <translation>无法在此实例组上测量键的大小：%1。</translation>
    </message>
    <message id="tooFullToMeasure">
        <source>its servers are nearly full</source>
        <translation>它的服务器已接近写满</translation>
    </message>
    <message id="memoryUnsteady">
        <source>the server&apos;s memory did not hold still</source>
        <translation>服务器的内存用量一直在变化</translation>
    </message>
    <message id="plannedForFullest">
        <source>Instances are counted so that the fullest fits. As %1 that is %2, with %3.</source>
        <translation>实例数按最满的实例也能容纳来计算。使用 %1 时，最满的是 %2，占 %3。</translation>
    </message>
    <message id="spreadAssumedEven">
        <source>Lists are taken to spread evenly, unless an imbalance is given or a census shows one.</source>
        <translation>除非指定了不均衡度或普查显示不均衡，否则假定列表均匀分布。</translation>
    </message>
    <message id="imbalanceOutOfRange">
        <source>the imbalance must be from 0 to 10,000 percent</source>
        <translation>不均衡度必须在 0 到 10,000% 之间</translation>
    </message>
    <message id="theOutbox">
        <source>the file of undelivered events</source>
        <translation>未送达事件的文件</translation>
    </message>
    <message id="headerBelowId">
        <source>this looks like a header, but %1 above it looks like an id; make the header the first line</source>
        <translation>这一行像是表头，但它上面的 %1 像是 ID；请把表头放在第一行</translation>
    </message>
    <message id="lostLists" numerus="yes">
        <source>%1 has lost about %n lists</source>
        <translation>
            <numerusform>%1 丢失了约 %n 个列表</numerusform>
        </translation>
    </message>
    <message id="lostAllLists">
        <source>%1 has lost all its lists</source>
        <translation>%1 丢失了全部列表</translation>
    </message>
    <message id="restartedEmptyAt">
        <source>It restarted empty at %1.</source>
        <translation>它在 %1 重启，重启后为空。</translation>
    </message>
    <message id="restartedOlderAt">
        <source>It restarted at %1, and came back with fewer keys than it had.</source>
        <translation>它在 %1 重启，重启后的键比之前少。</translation>
    </message>
    <message id="flushedAt">
        <source>It was found flushed at %1.</source>
        <translation>在 %1 发现它已被清空。</translation>
    </message>
    <message id="restoreAndAcknowledge">
        <source>Those users&apos; badges are wrong until they next read. Repair them from the service&apos;s database, or during a move from the other fleet. This stands until the fleet&apos;s losses are acknowledged, here or with &apos;unreadctl acknowledge&apos;.</source>
        <oldsource>Those users&apos; badges are wrong until they next read. Replay their messages from the service&apos;s database, or during a move repair from the other fleet. This stands until the fleet&apos;s losses are acknowledged, here or with &apos;unreadctl acknowledge&apos;.</oldsource>
        <translation>这些用户的角标在下次已读前都是错的。请根据业务数据库修复；搬迁期间则根据另一个实例组修复。此告警会一直保留，直到在这里或用 &apos;unreadctl acknowledge&apos; 确认实例组的数据丢失。</translation>
    </message>
    <message id="lossAcknowledged">
        <source>the data loss of %1 is acknowledged</source>
        <translation>%1 的数据丢失已确认</translation>
    </message>
    <message id="acknowledgedTitle">
        <source>Acknowledge lost data</source>
        <translation>确认数据丢失</translation>
    </message>
    <message id="growOtherFleet">
        <source>It belongs to the other fleet of the move. Raise its maxmemory, or open that fleet and clean up.</source>
        <translation>它属于搬迁中的另一个实例组。请调高其 maxmemory，或打开那个实例组进行清理。</translation>
    </message>
    <message id="dataLostCheck">
        <source>Instances that have lost their lists</source>
        <translation>丢失了列表的实例</translation>
    </message>
    <message id="noPersistenceCheck">
        <source>Primaries that keep no copy</source>
        <translation>既无持久化也无从节点的主节点</translation>
    </message>
    <message id="losesAllAtRestart" numerus="yes">
        <source>%n primaries would lose all their lists at a restart</source>
        <translation>
            <numerusform>%n 个主节点重启后会丢失全部列表</numerusform>
        </translation>
    </message>
    <message id="savesNothing">
        <source>No snapshots, no append-only file and no replica: %1</source>
        <translation>没有快照、没有 AOF 文件，也没有从节点：%1</translation>
    </message>
    <message id="addPersistence">
        <source>Turn on appendonly or save, or give each a replica that can take over.</source>
        <translation>请开启 appendonly 或 save，或为每个主节点配置可接管的从节点。</translation>
    </message>
    <message id="recordMayBeEvicted">
        <source>the servers evict keys, and may have evicted the fleet&apos;s record; run unreadctl publish, or write cap, retention and, for several shards, ring in the fleet file</source>
        <translation>服务器会淘汰键，实例组的发布记录可能已被淘汰；请运行 unreadctl publish，或在实例组文件中写明 cap、retention，多分片时还要写明 ring</translation>
    </message>
    <message id="limitHidden">
        <source>%1 denies INFO, so a job that adds memory cannot keep clear of its maxmemory and could cause evictions. Allow INFO for this user</source>
        <translation>%1 拒绝 INFO，增加内存的任务因此无法避开其 maxmemory，可能引发淘汰。请允许此用户使用 INFO</translation>
    </message>
    <message id="leaseRanOut">
        <source>no server has told the phase of the move for %1 seconds, so the write might reach only a retired fleet</source>
        <translation>已有 %1 秒没有服务器告知搬迁阶段，这次写入可能只会到达已停用的实例组</translation>
    </message>
    <message id="oldSideNotCopied">
        <source>the move into the new fleet is not from this old fleet; check its addresses, key names and ring. If it has just lost its data, run unreadctl move status</source>
        <translation>迁入新实例组的搬迁并非来自这个旧实例组；请检查其地址、键名和哈希环。如果它刚丢失了数据，请运行 unreadctl move status</translation>
    </message>
    <message id="writerFromOtherFleet">
        <source>The writer on %1 has another old fleet than the one that was copied; correct its configuration, or stop it.</source>
        <translation>%1 上的写入方所用的旧实例组不是被复制的那个；请更正其配置，或停止它。</translation>
    </message>
    <message id="writerCutOff">
        <source>The writer on %1 does not reach the new fleet; restore its connection, or stop it.</source>
        <translation>%1 上的写入方连不上新实例组；请恢复其连接，或停止它。</translation>
    </message>
    <message id="oldIsInOtherMove">
        <source>the old fleet is in another move; finish that one, or take it back to idle</source>
        <translation>旧实例组正处于另一次搬迁中；请先完成那次搬迁，或将其退回空闲阶段</translation>
    </message>
    <message id="serverRestarted">
        <source>%1 has restarted or failed over, and may have lost data.</source>
        <translation>%1 已重启或发生故障转移，可能丢失了数据。</translation>
    </message>
    <message id="serverFlushed">
        <source>%1 has been flushed.</source>
        <translation>%1 已被清空。</translation>
    </message>
    <message id="serverEvicted">
        <source>%1 has evicted keys.</source>
        <translation>%1 淘汰过键。</translation>
    </message>
    <message id="lossUnknown">
        <source>It is not known whether %1 has lost data.</source>
        <translation>无法得知 %1 是否丢失过数据。</translation>
    </message>
    <message id="runHidden">
        <source>%1 does not tell its run id</source>
        <translation>%1 没有给出其运行 ID</translation>
    </message>
    <message id="writesMissedOld" numerus="yes">
        <source>The old fleet has missed %n writes.</source>
        <translation>
            <numerusform>旧实例组漏掉了 %n 次写入。</numerusform>
        </translation>
    </message>
    <message id="writesMissedNew" numerus="yes">
        <source>The new fleet has missed %n writes.</source>
        <translation>
            <numerusform>新实例组漏掉了 %n 次写入。</numerusform>
        </translation>
    </message>
    <message id="writesUnsure" numerus="yes">
        <source>%n failed writes may have reached one fleet only.</source>
        <translation>
            <numerusform>%n 次失败的写入可能只到达了一个实例组。</numerusform>
        </translation>
    </message>
    <message id="writerWentSilent">
        <source>A writer has stopped without withdrawing, and may have missed writes.</source>
        <translation>有写入方未注销就停止了，可能漏写。</translation>
    </message>
    <message id="oldBypassed">
        <source>Something has written to the new fleet and not to the old one.</source>
        <translation>有写入只到达了新实例组，而没有到达旧实例组。</translation>
    </message>
    <message id="newBypassed">
        <source>Something has written to the old fleet and not to the new one.</source>
        <translation>有写入只到达了旧实例组，而没有到达新实例组。</translation>
    </message>
    <message id="wentBackSince">
        <source>The move has gone back since the last compare.</source>
        <translation>上次比对之后，搬迁回退过。</translation>
    </message>
    <message id="compareIsOld">
        <source>The last compare was %1 ago.</source>
        <translation>上次比对是在 %1前。</translation>
    </message>
    <message id="wrongInOld" numerus="yes">
        <source>The last compare found %n lists that may be wrong in the old fleet.</source>
        <translation>
            <numerusform>上次比对发现旧实例组中有 %n 个列表可能有误。</numerusform>
        </translation>
    </message>
    <message id="wrongInNew" numerus="yes">
        <source>The last compare found %n lists that may be wrong in the new fleet.</source>
        <translation>
            <numerusform>上次比对发现新实例组中有 %n 个列表可能有误。</numerusform>
        </translation>
    </message>
    <message id="lostOnBoth">
        <source>Some lists of %1 may be lost for good, since the other fleet had no sure copy of them. Replay their messages from the service&apos;s database.</source>
        <translation>%1 的部分列表可能已永久丢失，因为另一个实例组没有它们的可靠副本。请从服务的数据库回放其消息。</translation>
    </message>
    <message id="comparesFirst">
        <source>So this step compares the fleets first.</source>
        <translation>因此这一步会先比对两个实例组。</translation>
    </message>
    <message id="repairFirst">
        <source>Repair the lists (&apos;move compare --repair&apos;), and then take this step again.</source>
        <translation>请先修复列表（&apos;move compare --repair&apos;），再重新执行这一步。</translation>
    </message>
    <message id="reachThenRepair">
        <source>Once every server answers, repair the lists (&apos;move compare --repair&apos;) and take this step again.</source>
        <translation>待所有服务器恢复响应后，请修复列表（&apos;move compare --repair&apos;）并重新执行这一步。</translation>
    </message>
    <message id="troubleGoesOn">
        <source>That was during this step&apos;s own compare. Remove the cause, repair the lists (&apos;move compare --repair&apos;), and take this step again.</source>
        <translation>这发生在这一步自己的比对期间。请排除原因，修复列表（&apos;move compare --repair&apos;），再重新执行这一步。</translation>
    </message>
    <message id="harmedMeanwhile">
        <source>the phase is now %1, but there was trouble while the writers followed. %2 %3</source>
        <translation>当前阶段已是 %1，但写入方跟随期间出现了问题。%2%3</translation>
    </message>
    <message id="undoTheDrop">
        <source>Undo the drop before that repair, to have the old lists again.</source>
        <translation>修复之前请先撤销删除，以找回旧列表。</translation>
    </message>
    <message id="oldWasDropped">
        <source>The old keys have been dropped, so keeping the old fleet&apos;s lists would empty the new one. Undo the drop first.</source>
        <translation>旧键已被删除，保留旧实例组的列表会清空新实例组。请先撤销删除。</translation>
    </message>
    <message id="keepNeedsRepair">
        <source>--keep is a choice for a repair, so it needs --repair</source>
        <translation>--keep 是修复的选项，需要与 --repair 一起使用</translation>
    </message>
    <message id="repairNeedsCompare">
        <source>a repair starts from a compare; run &apos;move compare --repair&apos;</source>
        <translation>修复从比对开始；请运行 &apos;move compare --repair&apos;</translation>
    </message>
    <message id="chooseSource" numerus="yes">
        <source>Neither fleet is known to be whole for %n lists, so a repair needs your choice. %1</source>
        <translation>
            <numerusform>有 %n 个列表无法确定哪个实例组是完整的，修复需要由你选择。%1</numerusform>
        </translation>
    </message>
    <message id="oldNotOurs" numerus="yes">
        <source>%n lists are wrong in the old fleet, which only the service&apos;s own code can write. Go forward with the move: the new fleet has them right.</source>
        <translation>
            <numerusform>旧实例组中有 %n 个列表有误，而它只能由服务自己的代码写入。请继续搬迁：新实例组中的这些列表是正确的。</numerusform>
        </translation>
    </message>
    <message id="repairsFailed" numerus="yes">
        <source>%n lists could not be repaired; the first: %1</source>
        <translation>
            <numerusform>%n 个列表无法修复；第一个：%1</numerusform>
        </translation>
    </message>
    <message id="neitherWhole">
        <source>%1; neither is known to be whole</source>
        <translation>%1；无法确定哪一份完整</translation>
    </message>
    <message id="newIsRight">
        <source>%1; the new one is right</source>
        <translation>%1；新实例组是正确的</translation>
    </message>
    <message id="writeDuringMove">
        <source>refused. The fleet is in a move, in the phase %1, and this write would reach only one of the two fleets. Make it through the service, or after the move. If that is over, run &apos;move status&apos;</source>
        <translation>已拒绝。实例组正在搬迁，处于 %1 阶段，这次写入只会到达两个实例组之一。请通过服务写入，或等搬迁结束。若搬迁已结束，请运行“move status”</translation>
    </message>
    <message id="otherFleetUnknown">
        <source>a move is open, but this machine does not know its other fleet; run &apos;move status&apos; here once, or open the Move page</source>
        <translation>有搬迁正在进行，但本机不知道其另一个实例组；请在本机运行一次 &apos;move status&apos;，或打开“搬迁”页</translation>
    </message>
    <message id="otherFleetNeedsPassword">
        <source>a move is open, but there is no password for its other fleet, %1; name a variable with password_env in that fleet&apos;s file</source>
        <translation>有搬迁正在进行，但缺少另一个实例组 %1 的密码；请在该实例组的文件中用 password_env 指定变量</translation>
    </message>
    <message id="logNotInherited">
        <source>The new fleet has not got the old one&apos;s job log: %1</source>
        <translation>新实例组未能继承旧实例组的任务日志：%1</translation>
    </message>
    <message id="comparedTitle" numerus="yes">
        <source>Compare the fleets: %n lists differ</source>
        <translation>
            <numerusform>比对实例组：%n 个列表不同</numerusform>
        </translation>
    </message>
    <message id="switchedTitle">
        <source>Switch to the new fleet</source>
        <translation>切换到新实例组</translation>
    </message>
    <message id="wentBackTitle">
        <source>Go back to the old fleet</source>
        <translation>回退到旧实例组</translation>
    </message>
    <message id="idleTitle">
        <source>Stop writing to the new fleet</source>
        <translation>停止写入新实例组</translation>
    </message>
    <message id="finishedTitle">
        <source>Finish the move</source>
        <translation>完成搬迁</translation>
    </message>
    <message id="forced">
        <source>Forced past a refusal.</source>
        <translation>在被拒绝后强制执行。</translation>
    </message>
    <message id="oldLacksIds">
        <source>both fleets count %1, but the old one lacks some of the ids</source>
        <translation>两个实例组的计数都是 %1，但旧实例组缺少部分 ID</translation>
    </message>
    <message id="repairMoveVerb">
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message id="repairMoveTitle">
        <source>Repair the move to %1</source>
        <translation>修复到 %1 的搬迁</translation>
    </message>
    <message id="repairMoveCommand">
        <source>Repair %1</source>
        <translation>修复 %1</translation>
    </message>
    <message id="repairMoveKeeps">
        <source>Each list stays as it is in the fleet that has it right.</source>
        <translation>每个列表在正确的那个实例组中保持不变。</translation>
    </message>
    <message id="repairMoveLoses">
        <source>The other fleet&apos;s copy is replaced. The journal keeps its count and up to 500 of its ids.</source>
        <translation>另一个实例组的副本会被替换。本地日志会保留其计数和最多 500 个 ID。</translation>
    </message>
    <message id="lostLatestWrites">
        <source>%1 has lost its latest writes</source>
        <translation>%1 丢失了最近的写入</translation>
    </message>
    <message id="failedOverAt">
        <source>It was found at %1 to have taken over without the last writes of the primary before it.</source>
        <translation>于 %1 发现它接管时缺少原主节点最后的写入。</translation>
    </message>
    <message id="lostBeforeCopy">
        <source>%1 has lost data, which a copy cannot bring back. %2</source>
        <translation>%1 丢失过数据，复制无法找回。%2</translation>
    </message>
    <message id="writerUnheard">
        <source>The writer on %1 has not answered; try again, or stop it.</source>
        <translation>%1 上的写入方没有回应；请重试，或将其停止。</translation>
    </message>
    <message id="againstOld">
        <source>Against the old fleet: %1</source>
        <translation>旧实例组的疑点：%1</translation>
    </message>
    <message id="againstNew">
        <source>Against the new fleet: %1</source>
        <translation>新实例组的疑点：%1</translation>
    </message>
    <message id="whichToKeep">
        <source>If a server was emptied or has evicted, use &apos;--keep higher&apos;. If it went back to older data, use &apos;--keep unharmed&apos;.</source>
        <translation>如果服务器被清空或淘汰过键，请用 &apos;--keep higher&apos;。如果它退回到了较旧的数据，请用 &apos;--keep unharmed&apos;。</translation>
    </message>
    <message id="serverCountersReset">
        <source>The counters of %1 have been reset, which would hide a flush or an eviction.</source>
        <translation>%1 的统计计数已被重置，清空或淘汰因此无法察觉。</translation>
    </message>
    <message id="dropNeedsProof">
        <source>The old keys stay until every new server answers and allows INFO. To drop them all the same, use --force.</source>
        <translation>新实例组的每台服务器都能应答并允许 INFO 之后，才会删除旧键。若仍要删除，请使用 --force。</translation>
    </message>
    <message id="ownCodeCutOff">
        <source>No server of the new fleet answers, and a service&apos;s own code learns the phase only there. Start one, even empty, and take this step again.</source>
        <translation>新实例组没有服务器应答，而服务自有的代码只能从那里得知阶段。请启动其中一台（空的也可以），再执行这一步。</translation>
    </message>
    <message id="evictedBeforeCopy">
        <source>%1 has evicted keys. A copy cannot bring back the lists among them.</source>
        <translation>%1 淘汰过键，其中的列表无法通过复制找回。</translation>
    </message>
    <message id="restartedBeforeCopy">
        <source>%1 restarted at %2. If it went back to older data then, a copy cannot bring back the rest.</source>
        <translation>%1 于 %2 重启过。如果它当时回到了较早的数据，复制无法找回其余部分。</translation>
    </message>
    <message id="unreadableCounters" numerus="yes">
        <source>%n counters hold no count</source>
        <translation>
            <numerusform>%n 个计数器的值不是计数</numerusform>
        </translation>
    </message>
    <message id="mendCounters">
        <source>New messages for them fail. A repair keeps the whole number in such a counter, and drops one that has none. Also find the code that wrote it.</source>
        <translation>这些列表的新消息会失败。修复会保留计数器中的整数，没有整数的则删除。也请找出写入它的代码。</translation>
    </message>
    <message id="noRowOfType">
        <source>%1 has no row of the type %2, but has types such as %3; write the fleet&apos;s names in that column, or leave it out</source>
        <translation>%1 中没有类型为 %2 的行，却有 %3 这样的类型；请在该列写实例组的类型名，或去掉该列</translation>
    </message>
    <message id="isAppendOnlyFile">
        <source>%1 is the start of an append-only file, whose later writes would be left out; make a snapshot with BGSAVE or &apos;redis-cli --rdb&apos;</source>
        <translation>%1 是 AOF 文件的开头部分，之后的写入会被遗漏；请用 BGSAVE 或“redis-cli --rdb”生成快照</translation>
    </message>
    <message id="snapshotNeedsModule">
        <source>redis-server could not load %1: %2. Name the file of each module that the server had in UNREAD_REDIS_MODULES, with colons between them</source>
        <translation>redis-server 无法加载 %1：%2。请在 UNREAD_REDIS_MODULES 中写出原服务器各模块的文件，用冒号分隔</translation>
    </message>
    <message id="savedByOlder">
        <source>It is from Redis %1, which used %2. A later server holds it here, and takes less; the lists&apos; sizes are estimated for Redis %1.</source>
        <translation>它来自 Redis %1，当时占用 %2。这里由较新的服务器加载，占用更少；列表大小按 Redis %1 估算。</translation>
    </message>
    <message id="stillScanningTypes">
        <source>the servers&apos; keys are still being scanned for their types; try again, or configure types</source>
        <translation>仍在扫描服务器的键以确定类型；请重试，或配置 types</translation>
    </message>
    <message id="noRowOfUser">
        <source>%1 has no row of the user %2, but has users such as %3; write the fleet&apos;s names in that column, or give an empty list if nothing is unread</source>
        <translation>%1 中没有用户 %2 的行，但有 %3 等用户；请在该列填写实例组使用的名称，若没有未读消息则给出空列表</translation>
    </message>
    <message id="outcomeNotLogged">
        <source>The outcome is not in the journal: %1</source>
        <translation>结果未写入本地日志：%1</translation>
    </message>
    <message id="anyType">
        <source>(any type)</source>
        <translation>（任意类型）</translation>
    </message>
    <message id="entryNamed">
        <source>the list %1 in %2</source>
        <translation>%2 中的列表 %1</translation>
    </message>
    <message id="eraseCopies" numerus="yes">
        <source>It removes %n saved copies from this journal.</source>
        <translation>
            <numerusform>将从本地日志中删除 %n 份已保存的副本。</numerusform>
        </translation>
    </message>
    <message id="eraseLists" numerus="yes">
        <source>It removes %n lists from %1, with %2 unread.</source>
        <translation>
            <numerusform>将从 %1 删除 %n 个列表，其中有 %2 条未读。</numerusform>
        </translation>
    </message>
    <message id="eraseTitle">
        <source>Erase one user</source>
        <translation>抹除一个用户</translation>
    </message>
    <message id="eraseTypesSampled">
        <source>The types come from a sample, so a list of a rare one may be missed. A fleet file can name them.</source>
        <translation>类型来自抽样，少见类型的列表可能被遗漏。可以在实例组文件中列出类型。</translation>
    </message>
    <message id="idRetracted">
        <source>Retracted at %1. A message with this id counts only if it is later, or has no time.</source>
        <translation>已于 %1 撤回。同一 ID 的消息只有更晚或没有时间时才会计入。</translation>
    </message>
    <message id="leastMemory">
        <source>For the least memory, %1 needs %2.</source>
        <translation>若要内存最少，%1 需要 %2。</translation>
    </message>
    <message id="markersLost">
        <source>Lists that leave timed lose their read markers and retractions, so a message that is delivered late or twice would count again.</source>
        <translation>离开 timed 的列表会失去已读位置和撤回记录，迟到或重复投递的消息将再次计入。</translation>
    </message>
    <message id="migrateToTimed">
        <source>Migrate to timed, which keeps them. Every badge stays as it is.</source>
        <translation>请迁移到会保留时间的 timed。所有角标保持不变。</translation>
    </message>
    <message id="moveToTimed">
        <source>Move to a fleet with the scheme timed, which keeps them.</source>
        <translation>请搬迁到使用 timed 方案的实例组，该方案会保留时间。</translation>
    </message>
    <message id="orderMatters">
        <source>A read drops the messages that came after it, and a message that is delivered late or twice counts again.</source>
        <translation>已读会连同其后到达的消息一起清除，迟到或重复投递的消息会再次计入。</translation>
    </message>
    <message id="readUpTo">
        <source>It was read up to %1, so no message up to then counts.</source>
        <translation>已读至 %1，此前的消息都不计入。</translation>
    </message>
    <message id="rightInAnyOrder" numerus="yes">
        <source>It keeps badges right in any order of events, and needs %1 on %n instances.</source>
        <translation>
            <numerusform>无论事件顺序如何，它都能保持角标正确，需要 %1，共 %n 个实例。</numerusform>
        </translation>
    </message>
    <message id="scriptTimeAhead">
        <source>the time is more than five minutes ahead of the server&apos;s clock</source>
        <translation>该时间比服务器时钟快了五分钟以上</translation>
    </message>
    <message id="scriptTimedDamaged">
        <source>a list in &apos;%1&apos; is damaged, and was left alone</source>
        <translation>&apos;%1&apos; 中的一个列表已损坏，未作改动</translation>
    </message>
    <message id="scriptTimedLater">
        <source>a list in &apos;%1&apos; has format version %2, which this release cannot read; it was left alone</source>
        <translation>&apos;%1&apos; 中一个列表的格式版本为 %2，当前版本无法读取；未作改动</translation>
    </message>
    <message id="scriptTimedMany">
        <source>the user&apos;s lists in &apos;%1&apos; have 10,000 types, which is the limit</source>
        <translation>&apos;%1&apos; 中该用户的列表已有 10,000 种类型，达到上限</translation>
    </message>
    <message id="timesDiffer">
        <source>both fleets count %1, but their ids, markers or retractions differ</source>
        <translation>两个实例组的计数都是 %1，但 ID、已读位置或撤回记录不同</translation>
    </message>
    <message id="timesIgnored">
        <source>The service sends times that %1 ignores</source>
        <translation>服务发送了 %1 会忽略的时间</translation>
    </message>
    <message id="timesIgnoredCheck">
        <source>Times that the scheme ignores</source>
        <translation>被方案忽略的时间</translation>
    </message>
    <message id="timesSentBy">
        <source>They come from %1.</source>
        <translation>它们来自 %1。</translation>
    </message>
    <message id="writersLackTimed">
        <source>refused. Clients of an earlier release fail on timed lists, and some are writing: %1. Upgrade them first</source>
        <translation>已拒绝。旧版本的客户端无法处理 timed 列表，而仍有一些在写入：%1。请先升级它们</translation>
    </message>
    <message id="timedOnlyCounts">
        <source>Until they are read, these timed lists depend on the order of events: a replay counts their messages again, a read of only some of a day&apos;s messages leaves them all, and the retraction of any id lowers the count.</source>
        <translation>在被读取之前，这些 timed 列表的结果取决于事件顺序：重放会再次计入其消息；只读了某天的部分消息时，当天的消息会全部保留；撤回任何 ID 都会降低计数。</translation>
    </message>
    <message id="aboutShareWrong">
        <source>About %1 of the badges are wrong</source>
        <translation>约 %1 的角标有误</translation>
    </message>
    <message id="acknowledgeOneTitle">
        <source>Acknowledge %1</source>
        <translation>确认 %1</translation>
    </message>
    <message id="acknowledgedBy">
        <source>Acknowledged by %1</source>
        <translation>已由 %1 确认</translation>
    </message>
    <message id="auditEveryRule">
        <source>the time between audits</source>
        <translation>核查间隔</translation>
    </message>
    <message id="auditFound">
        <source>At %1, %2 of %3 had a wrong one.</source>
        <translation>%1，%3中有 %2 个的角标有误。</translation>
    </message>
    <message id="auditInReport">
        <source>At %1, an audit of %2 found %3 of the badges right.</source>
        <translation>%1 对 %2的核查显示，%3 的角标正确。</translation>
    </message>
    <message id="auditSampleRule">
        <source>the audit&apos;s sample</source>
        <translation>核查的样本量</translation>
    </message>
    <message id="auditStopped">
        <source>the audit was stopped</source>
        <translation>核查已停止</translation>
    </message>
    <message id="badDatabaseUrl">
        <source>the database must be postgresql://USER@HOST/NAME, mysql://USER@HOST/NAME or sqlite:PATH</source>
        <translation>数据库必须是 postgresql://USER@HOST/NAME、mysql://USER@HOST/NAME 或 sqlite:PATH</translation>
    </message>
    <message id="badQueryRow">
        <source>the query gave a bad row: %1</source>
        <translation>查询返回了无效的行：%1</translation>
    </message>
    <message id="badTrafficSpan">
        <source>the period must be from 10 seconds to 31 days</source>
        <translation>时段必须在 10 秒到 31 天之间</translation>
    </message>
    <message id="badgesNotWrong">
        <source>the badges of %1 are no longer known to be wrong</source>
        <translation>已不再确知 %1 的角标有误</translation>
    </message>
    <message id="badgesUnchecked">
        <source>Badges have not been checked</source>
        <translation>角标尚未核查</translation>
    </message>
    <message id="callsSucceed">
        <source>the calls to %1 succeed again</source>
        <translation>对 %1 的调用已恢复正常</translation>
    </message>
    <message id="changedSinceTruth">
        <source>it has changed since the truth was taken</source>
        <translation>它在取得依据之后已有变化</translation>
    </message>
    <message id="checkBadges">
        <source>Only the service&apos;s database knows what is unread. Save its connection, or audit against an export.</source>
        <translation>只有业务数据库知道哪些消息未读。请保存其连接，或用导出文件核查。</translation>
    </message>
    <message id="checkService">
        <source>No badge changes meanwhile. Check the service and the queue that feeds it.</source>
        <translation>在此期间角标不会变化。请检查业务服务及其上游队列。</translation>
    </message>
    <message id="databaseLost">
        <source>the database stopped answering: %1</source>
        <translation>数据库停止响应：%1</translation>
    </message>
    <message id="databasePasswordMissing">
        <source>the database&apos;s password has not been given; enter it, or set %1</source>
        <translation>尚未提供数据库密码；请输入密码，或设置 %1</translation>
    </message>
    <message id="databaseUnopened">
        <source>cannot connect to the database: %1</source>
        <translation>无法连接数据库：%1</translation>
    </message>
    <message id="databaseVariableUnset">
        <source>the variable %1, with the database&apos;s password, is not set</source>
        <translation>存放数据库密码的变量 %1 未设置</translation>
    </message>
    <message id="deniedCount" numerus="yes">
        <source>%n denied calls</source>
        <translation>
            <numerusform>%n 次调用被拒绝</numerusform>
        </translation>
    </message>
    <message id="exportChanged">
        <source>%1 has changed since the job began; start a new repair</source>
        <translation>%1 在任务开始后已有变化；请重新发起修复</translation>
    </message>
    <message id="exportEndsEarly" numerus="yes">
        <source>The export looks cut off: it is sorted by user, and %n lists come after its last.</source>
        <translation>
            <numerusform>导出文件似乎不完整：它按用户排序，而有 %n 个列表排在其最后一个用户之后。</numerusform>
        </translation>
    </message>
    <message id="exportEndsInRow">
        <source>The export looks cut off: it ends in the middle of a row.</source>
        <translation>导出文件似乎不完整：它在一行的中间结束。</translation>
    </message>
    <message id="exportHasEvents">
        <source>this is a log of events; an audit needs only the messages that are unread</source>
        <translation>这是事件日志；核查只需要未读的消息</translation>
    </message>
    <message id="failuresColumn">
        <source>Failures</source>
        <translation>失败</translation>
    </message>
    <message id="failuresOn">
        <source>%1 on %2</source>
        <translation>%2 上 %1</translation>
    </message>
    <message id="failuresOnShard">
        <source>%1 on shard %2 (%3)</source>
        <translation>分片 %2（%3）上 %1</translation>
    </message>
    <message id="highAndLow">
        <source>Too high: %1. Too low: %2.</source>
        <translation>偏高：%1。偏低：%2。</translation>
    </message>
    <message id="hostColumn">
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message id="hostFails">
        <source>On %1, %2 of the last minute&apos;s calls failed: %3.</source>
        <translation>%1 上最近一分钟有 %2 的调用失败：%3。</translation>
    </message>
    <message id="hostsUnknown">
        <source>The calls of some writers are unknown, on %1.</source>
        <oldsource>Nothing is known of the calls of %1.</oldsource>
        <translation>%1 上部分写入方的调用情况未知。</translation>
    </message>
    <message id="isReadOnly">
        <source>the fleet is read-only</source>
        <translation>实例组为只读</translation>
    </message>
    <message id="keptChangingInRepair">
        <source>it kept changing during the repair</source>
        <translation>它在修复期间不断变化</translation>
    </message>
    <message id="lastWriteAt">
        <source>The last write was before %1, after %2 in %3.</source>
        <translation>最后一次写入早于 %1，此前 %3内有 %2 次写入。</translation>
    </message>
    <message id="listChangedSinceLook">
        <source>it has changed since</source>
        <translation>它已有变化</translation>
    </message>
    <message id="lostConnectionCount" numerus="yes">
        <source>%n broken connections</source>
        <translation>
            <numerusform>%n 次连接中断</numerusform>
        </translation>
    </message>
    <message id="lowersMost">
        <source>A repair would lower most badges: %1 of %2.</source>
        <translation>修复会降低大多数角标：%2 个中的 %1 个。</translation>
    </message>
    <message id="lowersMostOfType">
        <source>A repair would lower most badges of the type %1: %2 of %3.</source>
        <translation>修复会降低类型 %1 的大多数角标：%3 个中的 %2 个。</translation>
    </message>
    <message id="mendWriters">
        <source>If one host fails, look at it and its network. If all fail on one shard, look at that server. A failed call may leave a badge wrong, so audit them afterwards.</source>
        <translation>如果只有一台主机失败，请检查该主机及其网络。如果都在同一分片上失败，请检查该服务器。失败的调用可能导致角标有误，事后请核查。</translation>
    </message>
    <message id="newColumn">
        <source>New</source>
        <translation>新消息</translation>
    </message>
    <message id="noTruth">
        <source>no database is saved for this fleet; name one (--database and --query-file), or an export</source>
        <oldsource>no database is saved for this fleet; name one, or an export</oldsource>
        <translation>此实例组没有保存数据库；请指定一个（--database 和 --query-file），或提供导出文件</translation>
    </message>
    <message id="noWriterRuns">
        <source>No writer is running.</source>
        <translation>没有正在运行的写入方。</translation>
    </message>
    <message id="noWritersSeen">
        <source>This computer saw no writer in this time.</source>
        <translation>这段时间内本机未发现写入方。</translation>
    </message>
    <message id="notCorrected">
        <source>the list was not corrected, so explain it again: %1</source>
        <translation>列表未能纠正，请重新分析：%1</translation>
    </message>
    <message id="noteTooLong">
        <source>the note is longer than 500 bytes</source>
        <translation>备注超过 500 字节</translation>
    </message>
    <message id="otherFailureCount" numerus="yes">
        <source>%n other errors</source>
        <translation>
            <numerusform>%n 次其他错误</numerusform>
        </translation>
    </message>
    <message id="outOfMemoryCount" numerus="yes">
        <source>%n refusals for lack of memory</source>
        <translation>
            <numerusform>%n 次因内存不足被拒绝</numerusform>
        </translation>
    </message>
    <message id="passwordInDatabaseUrl">
        <source>the database&apos;s URL must not hold a password</source>
        <translation>数据库的 URL 中不能包含密码</translation>
    </message>
    <message id="queryChanged">
        <source>the job began with another query; start a new repair</source>
        <translation>任务开始时使用的是另一个查询；请重新发起修复</translation>
    </message>
    <message id="queryColumns">
        <source>the query must give user, type, id and perhaps time, in that order or under those names</source>
        <translation>查询必须返回 user、type、id 以及可选的 time，按此顺序或使用这些列名</translation>
    </message>
    <message id="queryMissing">
        <source>the database needs a query that gives user, type, id and time</source>
        <translation>数据库需要一个返回 user、type、id 和 time 的查询</translation>
    </message>
    <message id="queryRefused">
        <source>the database refused the query: %1</source>
        <translation>数据库拒绝了查询：%1</translation>
    </message>
    <message id="queryTooLong">
        <source>the query is longer than 64 KiB</source>
        <translation>查询超过 64 KiB</translation>
    </message>
    <message id="queryTooSlow">
        <source>the database took over %1 s to answer; see that it can find a user&apos;s rows by an index</source>
        <translation>数据库超过 %1 秒仍未响应；请确认它能通过索引查找用户的行</translation>
    </message>
    <message id="readsColumn">
        <source>Reads</source>
        <translation>已读</translation>
    </message>
    <message id="repairBadges">
        <source>Remove the cause, which the service&apos;s traffic may show. Then repair the badges from the database, or from an export.</source>
        <translation>先排除原因，业务服务的流量可能有线索。然后根据数据库或导出文件修复角标。</translation>
    </message>
    <message id="repairBadgesCommand">
        <source>Repair %1</source>
        <translation>修复%1</translation>
    </message>
    <message id="repairBadgesKeeps">
        <source>Right badges stay as they are, and so does whatever users have got or read since.</source>
        <translation>正确的角标保持不变，用户此后收到或已读的消息也不受影响。</translation>
    </message>
    <message id="repairBadgesLoses">
        <source>Wrong badges change to what the truth says.</source>
        <translation>错误的角标会按依据更正。</translation>
    </message>
    <message id="repairBadgesVerb">
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message id="repairFromDatabase">
        <source>Repair %1 from the database</source>
        <translation>根据数据库修复%1</translation>
    </message>
    <message id="repairFromExport">
        <source>Repair %1 from an export</source>
        <translation>根据导出文件修复%1</translation>
    </message>
    <message id="repairFromIds">
        <source>Repair %1 from given ids</source>
        <translation>根据给定的 ID 修复%1</translation>
    </message>
    <message id="repairRefused">
        <source>refused. %1 If the truth is right, force the repair (--force).</source>
        <translation>已拒绝。%1如果依据无误，请强制修复（--force）。</translation>
    </message>
    <message id="repeatSurge">
        <source>A surge of repeated messages: %1 in %2, most from %3.</source>
        <translation>重复消息激增：%2内 %1 条，主要来自 %3。</translation>
    </message>
    <message id="repeatsColumn">
        <source>Repeats</source>
        <translation>重复</translation>
    </message>
    <message id="restartedSinceExport">
        <source>%1 has restarted since the export. If it lost data then, neither knows of the messages and reads in between, so a newer export is safer.</source>
        <translation>%1 在导出之后重启过。如果当时丢失了数据，两边都不知道其间的消息和已读，因此使用更新的导出文件更安全。</translation>
    </message>
    <message id="retractsColumn">
        <source>Retractions</source>
        <translation>撤回</translation>
    </message>
    <message id="rowWithNull">
        <source>its user, type or id is NULL</source>
        <translation>其用户、类型或 ID 为 NULL</translation>
    </message>
    <message id="sampleCannotRepair">
        <source>a repair from an export must look at every list</source>
        <translation>根据导出文件修复时必须检查每个列表</translation>
    </message>
    <message id="sampleFailed">
        <source>the badges cannot be checked: %1</source>
        <translation>无法核查角标：%1</translation>
    </message>
    <message id="sampleFound">
        <source>At %1, %2 of a sample of %3 had a wrong one.</source>
        <translation>%1，抽样的 %3中有 %2 个的角标有误。</translation>
    </message>
    <message id="scratchFailed">
        <source>cannot use a scratch file in %1: %2</source>
        <translation>无法使用 %1 中的临时文件：%2</translation>
    </message>
    <message id="serviceHeading">
        <source>Service</source>
        <translation>业务服务</translation>
    </message>
    <message id="serviceMarksOutOfRange">
        <source>the shares of failed calls and of wrong badges must be from 0.01 to 100 percent</source>
        <translation>调用失败率和角标错误率必须在 0.01% 到 100% 之间</translation>
    </message>
    <message id="severalStatements">
        <source>the query must be one statement</source>
        <translation>查询必须是单条语句</translation>
    </message>
    <message id="shareWrong">
        <source>%1 of the badges are wrong</source>
        <translation>%1 的角标有误</translation>
    </message>
    <message id="silenceTitle">
        <source>Silence %1</source>
        <translation>静默 %1</translation>
    </message>
    <message id="silenceTooLong">
        <source>a silence lasts at most 90 days</source>
        <translation>静默最长 90 天</translation>
    </message>
    <message id="silencedBy">
        <source>Silenced by %1 until %2</source>
        <translation>已由 %1 静默至 %2</translation>
    </message>
    <message id="sqlDriverMissing">
        <source>Qt&apos;s driver %1 is not installed; install it, or audit an export of the table</source>
        <oldsource>Qt&apos;s driver %1 is not installed</oldsource>
        <translation>未安装 Qt 的 %1 驱动；请安装它，或改为核查该表的导出文件</translation>
    </message>
    <message id="staleColumn">
        <source>Stale</source>
        <translation>过时</translation>
    </message>
    <message id="staleSurge">
        <source>A surge of stale messages: %1 in %2, most from %3.</source>
        <translation>过时消息激增：%2内 %1 条，主要来自 %3。</translation>
    </message>
    <message id="theSample">
        <source>the sample</source>
        <translation>样本量</translation>
    </message>
    <message id="timeoutCount" numerus="yes">
        <source>%n timeouts</source>
        <translation>
            <numerusform>%n 次超时</numerusform>
        </translation>
    </message>
    <message id="timesShifted">
        <source>The truth&apos;s times are off by whole hours or half hours, as if they were in another time zone. Give them with their offset.</source>
        <translation>依据中的时间相差整小时或半小时，像是另一个时区。请在时间中注明时区偏移。</translation>
    </message>
    <message id="trafficResumed">
        <source>the service writes to %1 again</source>
        <translation>业务服务已恢复向 %1 写入</translation>
    </message>
    <message id="trafficStopped">
        <source>The service has stopped writing</source>
        <translation>业务服务已停止写入</translation>
    </message>
    <message id="trafficUnwatched">
        <source>This computer watched for %1 of this time, so calls may be missing.</source>
        <translation>这段时间内本机只监控了 %1，因此可能有调用未计入。</translation>
    </message>
    <message id="truthEmpty">
        <source>The truth is empty: it has no unread message for these lists.</source>
        <translation>依据为空：其中没有这些列表的未读消息。</translation>
    </message>
    <message id="truthMatchesNothing">
        <source>No user and type in the truth matches a list. See that it names them as the service does.</source>
        <translation>依据中的用户和类型与任何列表都不匹配。请确认其命名与业务服务一致。</translation>
    </message>
    <message id="unreachableCount" numerus="yes">
        <source>%n failures to connect</source>
        <translation>
            <numerusform>%n 次连接失败</numerusform>
        </translation>
    </message>
    <message id="unsilenceTitle">
        <source>End the silence of %1</source>
        <translation>结束 %1 的静默</translation>
    </message>
    <message id="untimedUnsure">
        <source>Only a timed list shows what has happened to it since an export. To settle the other unsure lists, audit against the database. Or stop the service, export again, and say that nothing has happened since (--as-of now).</source>
        <oldsource>Only a timed list shows what has happened to it since an export. To settle the other unsure lists, audit against the database.</oldsource>
        <translation>只有 timed 列表能看出导出之后发生了什么。要判定其余不确定的列表，请对照数据库核查；或者停止业务服务，重新导出，并说明此后没有任何变化（--as-of now）。</translation>
    </message>
    <message id="writersFail">
        <source>Calls are failing on %1: %2</source>
        <translation>%1 上的调用失败：%2</translation>
    </message>
    <message id="writersIdle" numerus="yes">
        <source>%n writers are running, and record nothing.</source>
        <translation>
            <numerusform>有 %n 个写入方在运行，但没有记录任何内容。</numerusform>
        </translation>
    </message>
    <message id="wrongBadgesCheck">
        <source>Badges unlike the database&apos;s</source>
        <translation>与数据库不符的角标</translation>
    </message>
    <message id="wrongOfType">
        <source>%1 of the wrong lists are of the type %2.</source>
        <translation>%1 的错误列表属于类型 %2。</translation>
    </message>
    <message id="wrongOnInstance">
        <source>%1 of the wrong lists are on %2.</source>
        <translation>%1 的错误列表位于 %2。</translation>
    </message>
    <message id="exportMayBeCopy">
        <source>A writer has run since the export&apos;s newest row. If the file is a later copy, a repair would bring back what users have read since. Say when it was taken (--as-of).</source>
        <translation>导出文件最新一行之后仍有写入方运行过。如果该文件是后来的副本，修复会把用户此后已读的消息恢复为未读。请说明导出的时间（--as-of）。</translation>
    </message>
    <message id="nameIsReal">
        <source>a user or an id is a floating-point number; cast it to text</source>
        <translation>用户或 ID 是浮点数；请将其转换为文本</translation>
    </message>
    <message id="queryHasLimit">
        <source>the query must give every unread message; remove its limit</source>
        <translation>查询必须返回所有未读消息；请去掉其行数限制</translation>
    </message>
    <message id="queryHasMark">
        <source>a question mark in the query would be taken for a parameter; for PostgreSQL&apos;s operator, write jsonb_exists()</source>
        <translation>查询中的问号会被当作参数；PostgreSQL 的该运算符请改写为 jsonb_exists()</translation>
    </message>
    <message id="rowInFuture">
        <source>its time is in the future, as if it were in another time zone</source>
        <translation>其时间在未来，像是用了另一个时区</translation>
    </message>
    <message id="unsureOnInstance">
        <source>%1 of the unsure lists are on %2.</source>
        <translation>不确定的列表中有 %1 位于 %2。</translation>
    </message>
    <message id="usersNotFound">
        <source>the database does not find a user by the name that the query gives; cast that column to text</source>
        <translation>数据库按查询给出的名称找不到用户；请将该列转换为文本</translation>
    </message>
    <message id="usersUnknown">
        <source>Neither side has anything unread for those users.</source>
        <translation>两侧都没有这些用户的未读消息。</translation>
    </message>
    <message id="bothChanges">
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message id="cleanUpMeanwhile">
        <source>Meanwhile, a cleanup to under %1 forgets the ids of the biggest idle lists, and keeps every badge.</source>
        <translation>在此期间，清理到 %1 以下会忘掉最大的闲置列表的 ID，并保留所有角标。</translation>
    </message>
    <message id="copiesStoredAs">
        <source>The lists that are copied are stored as %1, and the others keep their schemes.</source>
        <translation>被复制的列表存为 %1，其余列表保持原方案。</translation>
    </message>
    <message id="endlessListsEnd" numerus="yes">
        <source>%n lists never expire. In the new fleet their messages end after the retention, %1.</source>
        <translation>
            <numerusform>%n 个列表永不过期。在新实例组中，其消息会在保留期 %1 之后结束。</numerusform>
        </translation>
    </message>
    <message id="goalChangesNothing">
        <source>that is the fleet as it is; choose another scheme, or change the addresses</source>
        <translation>这与现在的实例组相同；请选择其他方案，或修改地址</translation>
    </message>
    <message id="goalCluster" numerus="yes">
        <source>The lists go to a Redis Cluster with %n primaries.</source>
        <translation>
            <numerusform>列表将迁往有 %n 个主节点的 Redis Cluster。</numerusform>
        </translation>
    </message>
    <message id="goalCopies">
        <source>Every list is copied, and stored as %1.</source>
        <translation>复制每个列表，并存为 %1。</translation>
    </message>
    <message id="goalCopiesSome">
        <source>Only the lists that change shards are copied, and stored as %1.</source>
        <translation>只复制更换分片的列表，并存为 %1。</translation>
    </message>
    <message id="goalDoesNotFit">
        <source>%1 would need about %2 during the move, and its limit is %3.</source>
        <translation>搬迁期间 %1 约需 %2，而它的上限是 %3。</translation>
    </message>
    <message id="goalMigrates">
        <source>Every list is migrated to %1 in place, and then those that change shards are copied.</source>
        <translation>先将每个列表原地迁移为 %1，再复制更换分片的列表。</translation>
    </message>
    <message id="goalNeedsMigration">
        <source>The fleet&apos;s file names %1 already, so the move converts no list that stays on its shard. Migrate those first.</source>
        <translation>实例组文件已写明 %1，因此搬迁不会转换留在原分片的列表。请先迁移这些列表。</translation>
    </message>
    <message id="goalOnlyScheme">
        <source>Only the scheme changes, so a migration converts the lists where they lie. The service needs no deploy.</source>
        <translation>只有方案改变，因此通过迁移在原地转换列表。业务服务无需部署。</translation>
    </message>
    <message id="goalOtherServers" numerus="yes">
        <source>The lists go to %n other servers.</source>
        <translation>
            <numerusform>列表将迁往另外 %n 台服务器。</numerusform>
        </translation>
    </message>
    <message id="goalOurKeys">
        <source>Our key names take the place of the service&apos;s own.</source>
        <translation>用我们的键名取代业务服务自己的键名。</translation>
    </message>
    <message id="goalSameServers">
        <source>The lists stay on the same servers.</source>
        <translation>列表留在原来的服务器上。</translation>
    </message>
    <message id="goalShards" numerus="yes">
        <source>The fleet goes from %1 to %n shards.</source>
        <translation>
            <numerusform>实例组从 %1 个分片变为 %n 个。</numerusform>
        </translation>
    </message>
    <message id="homeHasEvicted" numerus="yes">
        <source>It has evicted %n keys in the %1 since it started, which may have included theirs.</source>
        <translation>
            <numerusform>它启动后的 %1 内淘汰了 %n 个键，其中可能有该用户的。</numerusform>
        </translation>
    </message>
    <message id="homeHasRestarted">
        <source>It has evicted nothing, but it started only %1 ago, and may have lost earlier messages.</source>
        <translation>它没有淘汰过键，但 %1 前才启动，可能丢失了更早的消息。</translation>
    </message>
    <message id="homeIsWhole">
        <source>It has run for %1 and evicted nothing.</source>
        <translation>它已运行 %1，没有淘汰过键。</translation>
    </message>
    <message id="listsWithCountsBetween" numerus="yes">
        <source>%1 with %2 to %n unread</source>
        <translation>
            <numerusform>%1，未读 %2 到 %n 条</numerusform>
        </translation>
    </message>
    <message id="listsWithCountsFrom" numerus="yes">
        <source>%1 with %n or more unread</source>
        <translation>
            <numerusform>%1，未读 %n 条或以上</numerusform>
        </translation>
    </message>
    <message id="lossesUnknown">
        <source>It does not say whether it has evicted keys or restarted.</source>
        <translation>它没有报告是否淘汰过键或重启过。</translation>
    </message>
    <message id="migrateOrGrow">
        <source>Migrate to a smaller scheme, add a shard or raise maxmemory.</source>
        <translation>请迁移到更省内存的方案、增加分片或提高 maxmemory。</translation>
    </message>
    <message id="moveOrGrow">
        <source>Only the service&apos;s own code changes these lists. Move them to timed, which is bounded, or raise maxmemory.</source>
        <translation>只有业务服务自己的代码会修改这些列表。请把它们搬到大小有上限的 timed，或提高 maxmemory。</translation>
    </message>
    <message id="nextJobNotStarted">
        <source>the job that was to follow has not started (%1): %2</source>
        <translation>随后的任务尚未开始（%1）：%2</translation>
    </message>
    <message id="notAHash">
        <source>key %1 holds a %2, not a hash</source>
        <translation>键 %1 的类型是 %2，而不是哈希</translation>
    </message>
    <message id="notAList">
        <source>key %1 holds a %2, not a list</source>
        <translation>键 %1 的类型是 %2，而不是列表</translation>
    </message>
    <message id="notASortedSet">
        <source>key %1 holds a %2, not a sorted set</source>
        <translation>键 %1 的类型是 %2，而不是有序集合</translation>
    </message>
    <message id="onlyCounted">
        <source>Not known: the service keeps only a count, and no ids.</source>
        <translation>未知：业务服务只保存计数，不保存 ID。</translation>
    </message>
    <message id="onlyServiceMends">
        <source>Only the service&apos;s own code changes these lists. Mend it there, or move the fleet to timed.</source>
        <translation>只有业务服务自己的代码会修改这些列表。请在那里修正，或把实例组搬到 timed。</translation>
    </message>
    <message id="otherCap">
        <source>a cap of %1 instead of %2</source>
        <translation>上限为 %1 而非 %2</translation>
    </message>
    <message id="otherRetention">
        <source>a retention of %1 instead of %2</source>
        <translation>保留期为 %1 而非 %2</translation>
    </message>
    <message id="plannedAfterMove">
        <source>The service keeps its own %1 keys, so each scheme needs a move.</source>
        <translation>业务服务使用自己的 %1 键，因此换成任何方案都需要搬迁。</translation>
    </message>
    <message id="prerequisiteChanges" numerus="yes">
        <source>A job of its own comes first, and changes %n lists: %1.</source>
        <translation>
            <numerusform>先运行一个单独的任务，它会修改 %n 个列表：%1。</numerusform>
        </translation>
    </message>
    <message id="prerequisiteUnfinished">
        <source>this one is not done</source>
        <translation>此任务尚未完成</translation>
    </message>
    <message id="retentionByAges">
        <source>Lists are scaled to the retention by the ages of their unread messages.</source>
        <translation>列表按未读消息的时长换算到该保留期。</translation>
    </message>
    <message id="retentionEvenly">
        <source>Lists are scaled to the retention as if their messages came evenly.</source>
        <translation>假定消息均匀到达，将列表换算到该保留期。</translation>
    </message>
    <message id="settingsCost">
        <source>With %1, %2 takes about %3 more, or %4.</source>
        <translation>若%1，%2 约多占 %3，即 %4。</translation>
    </message>
    <message id="settingsSave">
        <source>With %1, %2 takes about %3 less, or %4.</source>
        <translation>若%1，%2 约少占 %3，即 %4。</translation>
    </message>
    <message id="shapeHasOneStore">
        <source>[counters] needs a set or a bloom template in [keys]</source>
        <translation>[counters] 需要 [keys] 中有 set 或 bloom 模板</translation>
    </message>
    <message id="shapeIsNotWritten">
        <source>only the service&apos;s own code changes its %1 keys. They can be inspected, audited, and moved to a fleet in one of our schemes</source>
        <translation>只有业务服务自己的代码会修改它的 %1 键。可以查看、核查它们，或搬到使用我们某个方案的实例组</translation>
    </message>
    <message id="shapeStandsAlone">
        <source>the %1 template must be the only one, with writers = &quot;external&quot;</source>
        <translation>%1 模板必须是唯一的模板，且 writers = &quot;external&quot;</translation>
    </message>
    <message id="userBelongsOn">
        <source>This user&apos;s lists belong on %1.</source>
        <translation>该用户的列表应位于 %1。</translation>
    </message>
    <message id="listsKeepScheme" numerus="yes">
        <source>%n lists that stay on their shards keep their schemes until they are read, since their ids cannot be listed.</source>
        <translation>
            <numerusform>留在原分片的 %n 个列表无法列出 ID，因此在被读之前保持原方案。</numerusform>
        </translation>
    </message>
    <message id="messagesEndByTime">
        <source>Each message now ends %1 after its own time. A badge with old messages can thus fall sooner than its sorted set would have expired.</source>
        <translation>每条消息现在会在其自身时间之后 %1 结束。因此，含有旧消息的角标可能早于其有序集合的过期时间而减少。</translation>
    </message>
    <message id="noRoomAfterPrerequisite">
        <source>the preview finds no room for this job, so nothing was changed</source>
        <translation>预览发现没有足够空间运行此任务，因此未做任何修改</translation>
    </message>
    <message id="builtWithoutKeyring">
        <source>This build has no keyring, as it was made without QtKeychain.</source>
        <translation>此版本构建时未包含 QtKeychain，因此无法使用密钥环。</translation>
    </message>
    <message id="keyringUnavailable">
        <source>The system keyring is not available.</source>
        <translation>系统密钥环不可用。</translation>
    </message>
</context>
</TS>
