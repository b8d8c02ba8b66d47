<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mapjoin">
    <comment>MapJoin job</comment>
    <sub-class-of type="application/json"/>
    <icon name="mapjoin"/>
    <glob pattern="*.mapjoin"/>
  </mime-type>
</mime-info>
