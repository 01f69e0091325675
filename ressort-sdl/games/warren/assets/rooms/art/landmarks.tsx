<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="landmarks" tilewidth="128" tileheight="128" tilecount="24" columns="4">
 <image source="landmarks.png" width="512" height="768"/>
 <tile id="18"><animation><frame tileid="18" duration="130"/><frame tileid="19" duration="130"/><frame tileid="20" duration="130"/><frame tileid="21" duration="130"/><frame tileid="22" duration="130"/><frame tileid="23" duration="130"/></animation></tile>
</tileset>
