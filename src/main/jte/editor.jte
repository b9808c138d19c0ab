@import dev.loci.markup.Diff
@import dev.loci.memory.Kind
@import dev.loci.web.*
@param EditorScreen page
@param PageWords say
!{var draft = page.draft(); boolean isNew = draft.id().isEmpty();}
<div class="reader">
  <header class="top"><h1>${!isNew ? "Edit the memory" : draft.replaces().isEmpty() ? "Remember" : "Replace the memory"}</h1></header>
  @if(!draft.replaces().isEmpty())<p class="lead">Say what holds from now on. <a href="${Address.memory(draft.replaces())}">The old memory</a> stays as what held until now.</p>@endif
  @if(!page.problem().isEmpty())<p class="note failed" role="alert">$unsafe{PageWords.message(page.problem())} Your text is still below.</p>@endif
  @if(!page.conflict().isEmpty())
    <p class="soft">Saving again would take out the lines marked − and put in those marked +. Copy over whatever you want to keep.</p>
    $unsafe{Diff.toHtml(page.conflict())}
  @endif
  <form class="card filters" method="post" action="${isNew ? "/remember" : "/edit"}">
    <input type="hidden" name="id" value="${draft.id()}"><input type="hidden" name="version" value="${draft.version()}">
    <input type="hidden" name="cite" value="${draft.cite()}"><input type="hidden" name="replaces" value="${draft.replaces()}">
    <label class="wide">Title <input name="title" value="${draft.title()}" placeholder="Taken from the text if you leave it empty"></label>
    <label class="wide" for="text">Text, in Markdown</label>
    <textarea id="text" name="text" rows="13" required autofocus>
${draft.text()}</textarea>
    <label>Wing
      <select name="project">
        @for(String wing : page.wings())<option value="${wing}" selected="${wing.equals(draft.project())}">${say.wing(wing)}</option>@endfor
      </select>
    </label>
    <label>Kind
      <select name="kind">
        @if(isNew)<option value="">Inferred</option>@endif
        @for(Kind kind : Kind.values())<option selected="${kind.toString().equals(draft.kind())}">${kind.toString()}</option>@endfor
      </select>
    </label>
    <label>Room <input name="room" value="${draft.room()}" placeholder="Inferred" size="14"></label>
    <label class="grow">Tags <input name="tags" value="${draft.tags()}" placeholder="With commas between"></label>
    <div class="actions wide">
      <button class="primary">${isNew ? "Remember" : page.conflict().isEmpty() ? "Save" : "Save over the change on disk"}</button>
      <a class="button" href="${isNew ? "/palace" : Address.memory(draft.id())}">Cancel</a>
      @if(!draft.cite().isEmpty())<span class="soft">It will cite the message as its evidence.</span>@endif
    </div>
  </form>
</div>
