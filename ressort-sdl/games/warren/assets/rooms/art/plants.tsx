<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="plants" tilewidth="32" tileheight="32" tilecount="48" columns="16">
 <image source="plants.png" width="512" height="96"/>
 <tile id="27"><animation><frame tileid="27" duration="70"/><frame tileid="28" duration="70"/><frame tileid="29" duration="70"/><frame tileid="30" duration="70"/><frame tileid="31" duration="70"/><frame tileid="32" duration="70"/><frame tileid="33" duration="70"/><frame tileid="34" duration="70"/><frame tileid="35" duration="70"/><frame tileid="36" duration="70"/></animation></tile>
</tileset>
