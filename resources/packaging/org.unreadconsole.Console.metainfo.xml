<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.unreadconsole.Console</id>
  <name>Unread Console</name>
  <summary>Watch and repair unread counters on Redis</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Unread Console shows which Redis instance is filling up, whose unread lists fill it, and what a fix would free.
      It clears and migrates lists under live traffic without changing a badge, and can undo what it did.
    </p>
  </description>
  <launchable type="desktop-id">unread-console.desktop</launchable>
  <provides>
    <binary>unread-console</binary>
    <binary>unreadctl</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
