<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="64" tileheight="64" tilecount="56" columns="8">
 <image source="props.png" width="512" height="448"/>
 <tile id="42"><animation><frame tileid="42" duration="110"/><frame tileid="43" duration="110"/><frame tileid="44" duration="110"/><frame tileid="45" duration="110"/><frame tileid="46" duration="110"/><frame tileid="47" duration="110"/><frame tileid="48" duration="110"/><frame tileid="49" duration="110"/><frame tileid="50" duration="110"/><frame tileid="51" duration="110"/></animation></tile>
 <tile id="52"><animation><frame tileid="52" duration="170"/><frame tileid="53" duration="170"/></animation></tile>
</tileset>
