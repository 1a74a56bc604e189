// The characters of Inquest, who are in cast/. Each plays either role, and the last three learn.

cast_member(mara).
cast_member(pip).
cast_member(vesper).
cast_member(bruno).
cast_member(sable).
cast_member(odile).
cast_member(rook).
cast_member(lark).
cast_member(moss).
cast_member(seven).
cast_member(juno).
cast_member(fig).
