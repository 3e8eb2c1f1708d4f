<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-searchlight-workspace">
    <comment>Searchlight workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="searchlight"/>
    <glob pattern="*.searchlight"/>
  </mime-type>
</mime-info>
