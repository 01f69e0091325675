<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="64" tileheight="80" tilecount="20" columns="5">
 <tileoffset x="-24" y="1"/>
 <image source="props.png" width="320" height="320"/>
 <tile id="9"><animation><frame tileid="9" duration="170"/><frame tileid="10" duration="170"/></animation></tile>
 <tile id="11"><animation><frame tileid="11" duration="140"/><frame tileid="12" duration="140"/><frame tileid="13" duration="140"/><frame tileid="14" duration="140"/><frame tileid="15" duration="140"/><frame tileid="16" duration="140"/></animation></tile>
</tileset>
