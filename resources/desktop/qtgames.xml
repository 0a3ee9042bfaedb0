<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-qtgames-record">
    <comment>qtgames record</comment>
    <sub-class-of type="application/json"/>
    <icon name="qtgames"/>
    <glob pattern="*.qtgame"/>
  </mime-type>
  <mime-type type="application/x-qtgames-tileset">
    <comment>qtgames tile set</comment>
    <sub-class-of type="application/json"/>
    <icon name="qtgames"/>
    <glob pattern="*.qtiles"/>
  </mime-type>
</mime-info>
