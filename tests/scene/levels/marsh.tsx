<?xml version="1.0" encoding="UTF-8"?>
<tileset name="marsh">
 <tile id="0"><properties><property name="cost" type="int" value="3"/><property name="toll" value="8"/></properties></tile>
 <tile id="1"><properties><property name="cost" type="float" value="5.0"/></properties></tile>
</tileset>
