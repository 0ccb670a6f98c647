<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-adjutant-campaign">
    <comment>Adjutant campaign</comment>
    <icon name="adjutant"/>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.campaign"/>
    <magic priority="60">
      <match type="string" offset="0:3" value='{"adjutant":"campaign"'/>
    </magic>
  </mime-type>
</mime-info>
