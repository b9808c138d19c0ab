@param String id
@param String back
@param boolean muted = false
<form method="post" action="/muted">
  <input type="hidden" name="id" value="${id}"><input type="hidden" name="back" value="${back}">
  <button name="do" value="${muted ? "unmute" : "mute"}" data-key="m" title="${muted ? null : "Agents are never told it unasked, and can still search for it"}">${muted ? "Unmute" : "Mute"} <kbd>m</kbd></button>
</form>
