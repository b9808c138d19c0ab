@param dev.loci.browse.Browsing.Overview overview
@param dev.loci.web.Address here
@template.parts.projects(projects = overview.projects(), chosen = here.get("project"))
<label>Client
  <select name="client">
    <option value="">All clients</option>
    @for(var client : overview.clients())
      <option value="${client.toString()}" selected="${client.toString().equals(here.get("client"))}">${client.title()}</option>
    @endfor
  </select>
</label>
<label>From <input type="date" name="since" max="9999-12-31" value="${here.get("since")}"></label>
<label>To <input type="date" name="until" max="9999-12-31" value="${here.get("until")}"></label>
